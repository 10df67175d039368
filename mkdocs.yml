site_name: minokit
site_description: An exact and fast engine for falling-block games
strict: true
exclude_docs: "*.py*"
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

nav:
  - Learn:
      - Getting started: index.md
      - Tutorial: tutorial.md
      - Rotation systems: rotation.md
  - Use:
      - Playing: demo.md
      - Embedding: guide.md
      - Positions: positions.md
      - The bot and the solver: search.md
      - Searches of your own: own-search.md
      - Matches and tournaments: matches.md
      - The finder: finder.md
      - Machine learning: learning.md
      - Fumens and pictures: fumens.md
      - Real games: real-games.md
  - Look up:
      - Glossary: glossary.md
      - Rules: rules.md
      - Real time: time.md
      - Formats and limits: files.md
      - API reference: api.md
      - Performance: performance.md
  - Contribute:
      - Development: development.md

theme:
  name: material
  # The reader's own fonts are used, so that the manual loads nothing from another host.
  font: false
  icon:
    logo: material/view-dashboard
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: deep purple
      toggle: { icon: material/weather-night, name: Use dark colours }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: deep purple
      toggle: { icon: material/weather-sunny, name: Use light colours }

extra_css: [manual.css]

markdown_extensions:
  - pymdownx.highlight:
      pygments_lang_class: true
      extend_pygments_lang:
        - { name: output, lang: text }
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
