//! Matching and unifying expressions where + and * are commutative and associative.
//!
//! One pattern can then fit in several ways, and recursive generators stream them. Either side may
//! hold variables. A variable stands for one operand or for several, but is never split between
//! others: `?a + ?b = ?c + ?d` has two answers here, and none that invents new variables.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use queens::generator::Generator;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Variable(String),
    Constant(String),
    /// Two operands or more, sorted, and none of them made by the same operator.
    Apply(char, Vec<Term>),
}
use Term::{Apply, Constant, Variable};

type Bindings = BTreeMap<String, Term>;

/// The one form of a sum or product, whatever its order and brackets.
fn apply(operator: char, operands: impl IntoIterator<Item = Term>) -> Term {
    let flat = operands.into_iter().flat_map(|term| match term {
        Apply(inner, terms) if inner == operator => terms,
        term => vec![term],
    });
    flat.sorted().exactly_one().unwrap_or_else(|terms| Apply(operator, terms.collect()))
}

impl Term {
    /// Reads a sum of products.
    fn read(text: &str) -> Term {
        let atom = |word: &str| match word.trim() {
            name if name.starts_with('?') => Variable(name.into()),
            name => Constant(name.into()),
        };
        apply('+', text.split('+').map(|product| apply('*', product.split('*').map(atom))))
    }

    fn substitute(&self, bindings: &Bindings) -> Term {
        match self {
            Variable(name) if bindings.contains_key(name) => bindings[name].substitute(bindings),
            Apply(operator, terms) => {
                apply(*operator, terms.iter().map(|term| term.substitute(bindings)))
            }
            _ => self.clone(),
        }
    }

    fn contains(&self, part: &Term) -> bool {
        self == part
            || matches!(self, Apply(_, terms) if terms.iter().any(|term| term.contains(part)))
    }
}

/// Yields each way to extend `bindings` so that both sides become equal.
fn unify(left: &Term, right: &Term, mut bindings: Bindings) -> Generator<'static, Bindings> {
    let sides = (left.substitute(&bindings), right.substitute(&bindings));
    Generator::new(async move |mut co| match sides {
        (left, right) if left == right => co.yield_(bindings).await,
        // The occurs check: no term equals one that holds it.
        (left, right) if left.contains(&right) || right.contains(&left) => {}
        (Variable(name), term) | (term, Variable(name)) => {
            bindings.insert(name, term);
            co.yield_(bindings).await;
        }
        (Apply(operator, left), Apply(other, right)) if operator == other => {
            for (left, right) in splits(operator, &left).cartesian_product(splits(operator, &right))
            {
                // One operand meets one operand, or a variable meets several.
                if left.size.min(right.size) == 1 && left.has_first {
                    for bindings in unify(&left.part, &right.part, bindings.clone()) {
                        co.yield_from(unify(&left.rest, &right.rest, bindings)).await;
                    }
                }
            }
        }
        _ => {}
    })
}

#[derive(Clone)]
struct Split {
    part: Term,
    rest: Term,
    /// The operands in `part`, and whether the first is one of them.
    size: usize,
    has_first: bool,
}

/// Each way to divide the operands in two.
fn splits(operator: char, terms: &[Term]) -> impl Iterator<Item = Split> + Clone {
    let parts = (0..terms.len()).powerset().filter(|part| (1..terms.len()).contains(&part.len()));
    parts.map(move |part| {
        let side = |is_in| {
            let indices = (0..terms.len()).filter(|index| part.contains(index) == is_in);
            apply(operator, indices.map(|index| terms[index].clone()))
        };
        Split { part: side(true), rest: side(false), size: part.len(), has_first: part[0] == 0 }
    })
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Variable(name) | Constant(name) => f.write_str(name),
            Apply(operator, terms) => {
                write!(f, "({})", terms.iter().format(&format!(" {operator} ")))
            }
        }
    }
}

/// The distinct answers, as text.
fn answers(left: &str, right: &str) -> impl Iterator<Item = String> {
    let describe = |all: Bindings| {
        all.iter().map(|(name, term)| format!("{name} = {}", term.substitute(&all))).join(", ")
    };
    unify(&Term::read(left), &Term::read(right), Bindings::new()).map(describe).unique()
}

fn main() {
    let problems = [
        ("?a * ?b + ?c", "1 + x * y"),
        ("?a + ?b", "x + y + z"),
        ("?a * x + 1", "?b + y * ?c"),
        ("?a", "?a + 1"),
    ];
    for (left, right) in problems {
        println!("{left}  against  {right}");
        answers(left, right)
            .pad_using(1, |_| "no answer".into())
            .for_each(|answer| println!("    {answer}"));
    }
}

#[test]
fn a_pattern_matches_in_every_way() {
    let all = |left, right| answers(left, right).sorted().collect_vec();
    assert_eq!(
        all("?a * ?b + ?c", "1 + x * y"),
        ["?a = x, ?b = y, ?c = 1", "?a = y, ?b = x, ?c = 1"]
    );
    assert_eq!(all("?a + ?b", "x + y + z").len(), 6);
    assert_eq!(all("x + y + z", "?a + ?b").len(), 6);
    assert_eq!(all("?a + ?a", "x + y + y + x"), ["?a = (x + y)"]);
    assert_eq!(all("?a * x + 1", "?b + y * ?c"), ["?a = y, ?b = 1, ?c = x"]);
    assert_eq!(all("?a + ?b", "?c + ?d").len(), 2);
    assert!(all("?a * ?b", "x + y").is_empty());
}

#[test]
fn no_variable_stands_for_a_term_that_holds_it() {
    assert_eq!(answers("?a", "?a + 1").count(), 0);
    assert_eq!(answers("?a + ?b * x", "?b + ?a * x").collect_vec(), ["?a = ?b"]);
    assert_eq!(answers("?a + ?a", "?b + ?b * x").count(), 0);
}
