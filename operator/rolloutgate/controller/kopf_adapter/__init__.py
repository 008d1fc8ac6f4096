"""Runs kopf inside the operator's process, and tells each feed what kopf's handlers cannot see.

It relies on behaviour that kopf does not document. tests/controller/kopf_adapter/test_contract.py has a test for each
assumption: run it before raising the version of kopf in pyproject.toml.
"""
