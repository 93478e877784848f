"""Rating, analysing, mining and reviewing on a Dask cluster. It needs the `cluster` extra."""

try:
    from ._folder import read
    from ._job import Summary, run
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"keymove.cluster needs {error.name}: install Keymove with its [cluster] extra"
    ) from error

__all__ = ["Summary", "read", "run"]
