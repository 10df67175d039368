site_name: minokit
site_description: An exact and fast engine for falling-block games
strict: true
exclude_docs: "*.py*"
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

nav:
  - Getting started: index.md
  - Playing: demo.md
  - Embedding: guide.md
  - Positions: positions.md
  - Fumens and pictures: fumens.md
  - Real games: real-games.md
  - Rules: rules.md
  - Real time: time.md
  - Formats and limits: files.md
  - Learning: learning.md
  - Search: search.md
  - The finder: finder.md
  - Performance: performance.md
  - API reference: api.md
  - Contributing: development.md

theme:
  name: readthedocs
  highlightjs: false

markdown_extensions:
  - pymdownx.highlight:
      noclasses: true
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            docstring_style: google
            extensions: [docs/fences.py]
            filters: ["!^_", "^__new__$"]
            heading_level: 2
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
