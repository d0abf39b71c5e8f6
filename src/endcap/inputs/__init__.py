"""The only place that knows what raw input looks like: formats, headers, spellings and presets.

Python settles what each header and spelling means, and has DuckDB do the work on rows. `preparing` has the steps.
"""

from endcap.inputs.preparing import prepare_inputs

__all__ = ["prepare_inputs"]
