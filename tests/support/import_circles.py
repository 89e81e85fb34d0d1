"""A contract for import-linter: no module imports itself, however indirectly.

Two kinds of import are left out, since neither runs as its module loads: those of the modules listed as `records`,
and a package's of its own modules, which is how its record supplies them lazily.
"""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, fields, output


class NoCircles(Contract):
    records = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        imports = {
            module: {
                each
                for each in graph.find_modules_directly_imported_by(module)
                if not each.startswith(f"{module}.")
            }
            for module in graph.modules - set(self.records)
        }
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"circle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" <- ".join(check.metadata["circle"]))
