site_name: scythe-rules
site_description: The rules of the board game Scythe as a Python library. Unofficial.
strict: true
use_directory_urls: false
exclude_docs: |
  images/*.py
  images/board.scythe
validation:
  omitted_files: warn
  anchors: warn
theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]
nav:
  - index.md
  - Start:
      - Programmers: programming.md
      - Players and organisers: validating.md
      - Bot authors: bots.md
  - Games:
      - notation.md
      - written.md
      - sheets.md
      - stats.md
      - pictures.md
      - table.md
      - play.md
  - Reference:
      - rules.md
      - modules.md
      - automa.md
      - moves.md
      - machine.md
      - environments.md
      - json.md
      - api.md
      - limits.md
  - The project:
      - architecture.md
      - extending.md
      - testing.md
      - performance.md
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            heading_level: 3
            show_root_toc_entry: false
            show_source: false
            show_bases: false
            inherited_members: true
            separate_signature: true
            show_signature_annotations: true
            filters: public
