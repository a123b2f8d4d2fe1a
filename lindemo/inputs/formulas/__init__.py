"""Model formulas, such as "mpg ~ np.log(weight) + C(origin)". Importing this loads formulaic.

formulaic parses a formula, supplies its transforms, and says which levels to leave out. Columns are
read here as everywhere else, so that they get the same checks, messages and names.
"""

from lindemo.inputs.formulas.parse import Formula, parse
from lindemo.inputs.formulas.terms import encode_formula, encode_terms, response

__all__ = ["Formula", "encode_formula", "encode_terms", "parse", "response"]
