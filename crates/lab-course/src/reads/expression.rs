//! Counts and bounds: integer arithmetic on the values that were read earlier.

use std::iter::Peekable;
use std::vec;

use itertools::Itertools;
use lab_kit::text;

use crate::Failure;

/// This also limits the depth of every recursion over an expression.
const MOST_CHARACTERS: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Expression {
    Constant(i64),
    Variable(Variable),
    Operation(Box<Expression>, char, Box<Expression>),
}

/// An integer that has been read by the time that the expression is needed.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Variable {
    pub(crate) name: String,
    pub(super) id: usize,
    /// The least and the most that it can ever be.
    pub(super) span: (i64, i64),
    /// Whether a skeleton keeps it in 64 bits.
    pub(crate) is_big: bool,
}

/// The integer that each column had most recently, by the column's id.
pub(super) type Known = [Option<i64>];

impl Expression {
    /// `find` looks a name up, or says why it cannot be used.
    pub(super) fn parse(
        text: &str,
        find: &dyn Fn(&str) -> Result<Variable, Failure>,
    ) -> Result<Expression, Failure> {
        if text.len() > MOST_CHARACTERS {
            return Err(text!(
                "an expression may have at most {MOST_CHARACTERS} characters",
                "表达式不能超过 {MOST_CHARACTERS} 个字符",
            )
            .into());
        }
        let tokens = tokens(text).into_iter().peekable();
        let mut parser = Parser { text, tokens, find };
        let expression = parser.sum()?;
        match parser.tokens.next() {
            Some(_) => Err(parser.malformed()),
            None => Ok(expression),
        }
    }

    pub(super) fn operation(self, operator: char, right: Expression) -> Expression {
        Expression::Operation(Box::new(self), operator, Box::new(right))
    }

    /// A constant, if it has no variables.
    pub(super) fn simplified(self) -> Result<Expression, Failure> {
        if self.variables().is_empty() {
            return Ok(Expression::Constant(self.value(&[])?));
        }
        Ok(self)
    }

    /// `None` after an overflow or a division by zero, or if a variable has not been read yet.
    pub(super) fn checked_value(&self, known: &Known) -> Option<i64> {
        match self {
            Expression::Constant(value) => Some(*value),
            Expression::Variable(variable) => *known.get(variable.id)?,
            Expression::Operation(left, operator, right) => {
                let (left, right) = (left.checked_value(known)?, right.checked_value(known)?);
                apply(left.into(), *operator, right.into())?.try_into().ok()
            }
        }
    }

    pub(super) fn value(&self, known: &Known) -> Result<i64, Failure> {
        self.checked_value(known).ok_or_else(|| {
            let text = self.text();
            text!(
                "`{text}` divides by zero or does not fit in 64 bits",
                "“{text}”中除数为 0，或结果超出了 64 位整数的范围",
            )
            .into()
        })
    }

    /// Its value as a number of items.
    pub(super) fn count(&self, known: &Known) -> Result<usize, Failure> {
        let value = self.value(known)?;
        value.try_into().map_err(|_| {
            let text = self.text();
            text!(
                "`{text}` is a count, so it cannot be {value}",
                "“{text}”表示个数，不能是 {value}",
            )
            .into()
        })
    }

    /// Two numbers between which its value always lies.
    pub(crate) fn span(&self) -> (i64, i64) {
        match self {
            Expression::Constant(value) => (*value, *value),
            Expression::Variable(variable) => variable.span,
            Expression::Operation(left, operator, right) => {
                let ((a, b), (c, d)) = (left.span(), right.span());
                // A quotient is largest when the divisor is 1 or -1.
                let rights = [c, d, 1.clamp(c, d), (-1).clamp(c, d)];
                let pairs = [a, b].into_iter().cartesian_product(rights);
                let results = pairs.filter_map(|(x, y)| apply(x.into(), *operator, y.into()));
                let results = results.map(|it| it.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
                results.minmax().into_option().unwrap_or((0, 0))
            }
        }
    }

    pub(crate) fn variables(&self) -> Vec<&Variable> {
        match self {
            Expression::Constant(_) => Vec::new(),
            Expression::Variable(variable) => vec![variable],
            Expression::Operation(left, _, right) => [left.variables(), right.variables()].concat(),
        }
    }

    pub(super) fn mentions(&self, id: usize) -> bool {
        match self {
            Expression::Constant(_) => false,
            Expression::Variable(variable) => variable.id == id,
            Expression::Operation(left, _, right) => left.mentions(id) || right.mentions(id),
        }
    }

    /// The variable, if the expression is nothing more than that.
    pub(super) fn as_variable(&self) -> Option<&Variable> {
        match self {
            Expression::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// As it is written in a description.
    pub(super) fn text(&self) -> String {
        self.code(&str::to_owned, false)
    }

    /// As source code, in which `identifier` spells the names.
    pub(crate) fn code(&self, identifier: &dyn Fn(&str) -> String, is_python: bool) -> String {
        let (left, operator, right) = match self {
            Expression::Constant(value) => return value.to_string(),
            Expression::Variable(variable) => return identifier(&variable.name),
            Expression::Operation(left, operator, right) => (left, *operator, right),
        };
        let operand = |operand: &Expression, least_precedence| {
            let code = operand.code(identifier, is_python);
            match operand {
                Expression::Operation(_, inner, _) if precedence(*inner) < least_precedence => {
                    format!("({code})")
                }
                _ => code,
            }
        };
        let is_signed = left.span().0 < 0 || right.span().0 < 0;
        let left = operand(left, precedence(operator));
        let right = operand(right, precedence(operator) + 1);
        match operator {
            // Python's `//` rounds down, but C's `/` rounds towards zero.
            '/' if is_python && is_signed => format!("int({left} / {right})"),
            '/' if is_python => format!("{left} // {right}"),
            _ => format!("{left} {operator} {right}"),
        }
    }
}

fn precedence(operator: char) -> u8 {
    u8::from(matches!(operator, '*' | '/'))
}

/// The operands have at most 64 bits, so nothing overflows here.
fn apply(left: i128, operator: char, right: i128) -> Option<i128> {
    match operator {
        '+' => Some(left + right),
        '-' => Some(left - right),
        '*' => Some(left * right),
        _ => left.checked_div(right),
    }
}

fn tokens(text: &str) -> Vec<&str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(word.max(first.len_utf8()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// A recursive-descent parser, with one function for each level of precedence.
struct Parser<'a> {
    text: &'a str,
    tokens: Peekable<vec::IntoIter<&'a str>>,
    find: &'a dyn Fn(&str) -> Result<Variable, Failure>,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<Expression, Failure> {
        let mut sum = self.product()?;
        while let Some(operator) = self.take(&['+', '-']) {
            sum = sum.operation(operator, self.product()?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression, Failure> {
        let mut product = self.factor()?;
        while let Some(operator) = self.take(&['*', '/']) {
            product = product.operation(operator, self.factor()?);
        }
        Ok(product)
    }

    fn factor(&mut self) -> Result<Expression, Failure> {
        match self.tokens.next() {
            Some("-") => Ok(Expression::Constant(0).operation('-', self.factor()?)),
            Some("(") => {
                let inner = self.sum()?;
                self.take(&[')']).ok_or_else(|| self.malformed())?;
                Ok(inner)
            }
            Some(name) if name.starts_with(char::is_alphabetic) => {
                Ok(Expression::Variable((self.find)(name)?))
            }
            token => {
                let number = token.and_then(|it| it.replace('_', "").parse().ok());
                Ok(Expression::Constant(
                    number.ok_or_else(|| self.malformed())?,
                ))
            }
        }
    }

    fn take(&mut self, signs: &[char]) -> Option<char> {
        let token = self.tokens.next_if(|token| token.starts_with(signs))?;
        token.chars().next()
    }

    fn malformed(&self) -> Failure {
        let text = self.text;
        text!(
            "cannot understand `{text}`; use 64-bit integers, earlier names, + - * / and parentheses",
            "无法理解“{text}”；表达式中只能有 64 位整数、前面出现过的名字、+ - * / 和括号",
        )
        .into()
    }
}
