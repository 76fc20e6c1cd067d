"""Referee, odds calculator, opponent and print shop for tabletop naval torpedo games.

`__init__.pyi` lists the whole public API. Anything reached through a submodule may change.
"""


def __getattr__(name: str) -> object:
    """Each module is imported when one of its names is first used, which keeps a single attack quick.

    Even the loader waits until then, so that nothing is imported before the `tinfish` command can answer Ctrl-C.
    """
    import lazy_loader

    find, listing, names = lazy_loader.attach_stub(__name__, __file__)
    globals().update(__getattr__=find, __dir__=listing, __all__=names)
    return names if name == "__all__" else find(name)


def __dir__() -> object:
    return __getattr__("__all__")
