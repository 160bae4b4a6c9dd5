"""The builds. Run each as `python -m tools.NAME`; ridge_helpers never imports them."""
