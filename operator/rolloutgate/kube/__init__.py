"""Everything that speaks to the API server. It delivers objects, and knows no verdicts.

In client-go's terms, a Feed is a reflector, the Store is an indexer, and the View is a shared informer factory.
"""
