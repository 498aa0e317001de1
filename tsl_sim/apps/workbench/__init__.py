"""The workbench. `fights`, `drafts` and `answers` hold its state and logic; the tabs are widgets on top of them."""
