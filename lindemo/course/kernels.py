"""The kernel on which the command line runs notebooks."""

import traitlets
from jupyter_client.kernelspec import KernelSpecManager


class ThisPython(KernelSpecManager):
    """Offers only the running Python: a "python3" kernel installed elsewhere may lack lindemo."""

    @traitlets.default("kernel_dirs")
    def _none_installed(self) -> list[str]:
        return []
