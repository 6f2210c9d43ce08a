import pytest

from annotator.formats.bundle.licences import hub_licence


@pytest.mark.parametrize(
    ("written", "listed"),
    [
        ("CC BY-SA 4.0", "cc-by-sa-4.0"),
        ("CC-BY 2.5", "cc-by-2.5"),
        ("Creative Commons Attribution-NonCommercial 4.0 International", "cc-by-nc-4.0"),
        ("CC0", "cc0-1.0"),
        ("Apache License, Version 2.0", "apache-2.0"),
        ("MIT licence", "mit"),
        (" ", "unknown"),
    ],
)
def test_a_licence_that_the_hub_lists_gets_its_name_there(written, listed):
    assert hub_licence(written) == {"license": listed}


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("CC BY-SA 2.5", "cc-by-sa-2.5"),
        ("CC BY-ND 3.0", "cc-by-nd-3.0"),
        ("CC BY 4.5", "cc-by-4.5"),
        ("MIT, for research only", "mit-for-research-only"),
        ("仅限研究", "custom"),
    ],
)
def test_any_other_is_other_with_its_name(written, name):
    assert hub_licence(written) == {"license": "other", "license_name": name}
