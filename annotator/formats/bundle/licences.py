"""A corpus's licence as the Hugging Face Hub names it. The Hub refuses a card with other names."""

import re

# Those of the Hub's list that suit data.
_LISTED = """
cc0-1.0 cc-by-2.0 cc-by-2.5 cc-by-3.0 cc-by-4.0 cc-by-sa-3.0 cc-by-sa-4.0 cc-by-nd-4.0
cc-by-nc-2.0 cc-by-nc-3.0 cc-by-nc-4.0 cc-by-nc-nd-3.0 cc-by-nc-nd-4.0
cc-by-nc-sa-2.0 cc-by-nc-sa-3.0 cc-by-nc-sa-4.0 odc-by odbl pddl gfdl c-uda etalab-2.0
cdla-permissive-1.0 cdla-permissive-2.0 cdla-sharing-1.0 apache-2.0 mit bsd-2-clause bsd-3-clause
gpl-2.0 gpl-3.0 agpl-3.0 lgpl-2.1 lgpl-3.0 lgpl-lr mpl-2.0 eupl-1.1 eupl-1.2 unlicense
"""
_SHORT = {
    r"creative-commons": "cc",
    r"attribution": "by",
    r"share-?alike": "sa",
    r"non-?commercial": "nc",
    r"no-?deriv\w*": "nd",
    r"-(licen[cs]e|version|international|unported|generic|universal)\b": "",
    r"^cc-?0$": "cc0-1.0",
    r"^(odbl|odc-by|pddl)-1\.0$": r"\1",
}


def hub_licence(licence: str) -> dict[str, str]:
    """The fields of the card's header."""
    if not licence.strip():
        return {"license": "unknown"}
    name = short = re.sub(r"[^a-z0-9.]+", "-", licence.lower()).strip("-.")
    for pattern, replacement in _SHORT.items():
        short = re.sub(pattern, replacement, short)
    if short in _LISTED.split():
        return {"license": short}
    return {"license": "other", "license_name": name[:60].strip("-.") or "custom"}
