//! Formulas as people write them, with exact first and second derivatives.

mod functions;
mod jet;
mod parse;
#[cfg(test)]
mod tests;

pub(crate) use jet::Jet;

#[derive(Clone, Debug)]
pub(crate) enum Formula {
    Number(f64),
    /// By its place among the names that it was parsed with.
    Variable(usize),
    Sum(Box<[Self; 2]>),
    Product(Box<[Self; 2]>),
    Unary(functions::Unary, Box<Self>),
    Binary(functions::Binary, Box<[Self; 2]>),
}

impl Formula {
    /// The error says what is wrong, and how to mend it.
    pub fn parse(text: &str, variables: &[&str]) -> Result<Self, String> {
        parse::parse(text, variables)
    }

    pub fn at(&self, variables: &[Jet]) -> Jet {
        let at = |part: &Self| match part {
            Self::Number(number) => Jet::constant(*number),
            Self::Variable(place) => variables[*place],
            _ => part.at(variables),
        };
        match self {
            Self::Number(_) | Self::Variable(_) => at(self),
            Self::Sum(pair) => at(&pair[0]) + at(&pair[1]),
            Self::Product(pair) => at(&pair[0]) * at(&pair[1]),
            Self::Unary(function, inner) => {
                let inner = at(inner);
                inner.chain(function(inner.value))
            }
            Self::Binary(function, pair) => function(at(&pair[0]), at(&pair[1])),
        }
    }

    /// Its value and its derivative, if it has just one variable.
    pub fn along(&self, t: f64) -> [f64; 2] {
        let Jet { value, slope, .. } = self.at(&[Jet::variable(t, 0)]);
        [value, slope.x]
    }

    pub fn constant(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Works it out at once if its parts are numbers.
    fn folded(self) -> Self {
        let parts = match &self {
            Self::Number(_) | Self::Variable(_) => return self,
            Self::Sum(pair) | Self::Product(pair) | Self::Binary(_, pair) => &pair[..],
            Self::Unary(_, inner) => std::slice::from_ref(&**inner),
        };
        match parts.iter().all(|part| part.constant().is_some()) {
            true => Self::Number(self.at(&[]).value),
            false => self,
        }
    }
}
