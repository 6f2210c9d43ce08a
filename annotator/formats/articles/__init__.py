"""Articles as text, Word, HTML, table and MediaWiki files."""
