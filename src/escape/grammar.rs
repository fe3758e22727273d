//! As much of JavaScript's grammar as tells what a slash means: the last token, and the brackets
//! that are open. Where that is too little, the answer is [`Slash::Either`].

/// How many open brackets are remembered. What closes a deeper one leaves a doubt.
const REMEMBERED: usize = 256;

/// What a slash that opens no comment can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slash {
    Division,
    Regex,
    Either { is_likely_regex: bool },
}

/// What the body of a function, or another pair of braces, is the end of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ends {
    Statement,
    Expression,
    Unknown,
}

/// What the last token means for the next one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    /// A statement may start.
    Statement,
    /// An expression must start.
    Operator,
    /// A statement or an expression starts, as after the colon of a label or of `?:`.
    Opening,
    Arrow,
    Comma,
    /// An expression may end.
    Value,
    /// A name or a string, that may also end a declaration: `var a, b`.
    Name,
    /// A word such as `let` or `from`, which is a name unless a name or a string follows.
    Modifier,
    /// `break` or `continue`.
    Jump,
    Dot,
    /// A keyword that a head in parentheses and then a statement follow.
    HeadKeyword,
    /// From `function` to its parameters.
    Function(Ends),
    Parameters(Ends),
    /// A value or not: `yield`, `await`, `of`, and braces of unknown kind.
    Doubt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Unknown,
    Round,
    Head,
    Parameters(Ends),
    Square,
    Object,
    Block(Ends),
    Substitution,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Grammar {
    after: After,
    /// Whether no token has come on this line yet.
    pub is_new_line: bool,
    /// Whether the tokens so far cannot be JavaScript.
    pub is_broken: bool,
    depth: usize,
    open: [Bracket; REMEMBERED],
}

impl Grammar {
    pub fn new() -> Self {
        Self {
            after: After::Statement,
            is_new_line: true,
            is_broken: false,
            depth: 0,
            open: [Bracket::Unknown; REMEMBERED],
        }
    }

    /// The number of open brackets.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Whether the last token may end an expression, and is on this line.
    pub fn follows_value(&self) -> bool {
        matches!(self.after, After::Value | After::Name | After::Modifier) && !self.is_new_line
    }

    pub fn slash(&self) -> Slash {
        match self.after {
            After::Doubt => Slash::Either { is_likely_regex: true },
            // No division can go on with a declaration, so a semicolon is implied (clause 12.10).
            After::Name | After::Modifier if self.is_new_line && self.may_hold_statements() => {
                Slash::Either { is_likely_regex: false }
            }
            After::Value | After::Name | After::Modifier => Slash::Division,
            _ => Slash::Regex,
        }
    }

    /// Takes a name, a keyword or a number.
    pub fn word(&mut self, word: &[u8]) {
        let after = match (self.after, word) {
            (After::Dot, _) => After::Value,
            (After::Function(_), _) | (After::HeadKeyword, b"await") => self.after,
            (_, b"function") => After::Function(self.function_ends()),
            (_, b"catch" | b"for" | b"if" | b"switch" | b"while" | b"with") => After::HeadKeyword,
            (_, b"debugger" | b"do" | b"else" | b"export" | b"finally" | b"try") => {
                After::Statement
            }
            (_, b"case" | b"delete" | b"extends" | b"in" | b"instanceof" | b"new")
            | (_, b"throw" | b"typeof" | b"void") => After::Operator,
            (_, b"class" | b"default" | b"return") => After::Opening,
            (_, b"break" | b"continue") => After::Jump,
            (_, b"await" | b"of" | b"yield") => After::Doubt,
            (_, b"as" | b"async" | b"const" | b"from" | b"get" | b"import" | b"let" | b"set")
            | (_, b"static" | b"using" | b"var") => After::Modifier,
            (_, [b'0'..=b'9', ..]) => return self.value(),
            _ => return self.name(),
        };
        self.step(after);
    }

    /// Takes a name that is no keyword, or a string.
    pub fn name(&mut self) {
        let after = match self.after {
            After::Modifier | After::Jump if !self.is_new_line => After::Statement,
            After::Modifier | After::Comma => After::Name,
            _ => {
                self.is_broken |= self.follows_value();
                After::Value
            }
        };
        self.step(after);
    }

    /// Takes a number, a regular expression, or the end of a template.
    pub fn value(&mut self) {
        self.step(After::Value);
    }

    /// Takes a punctuator.
    pub fn sign(&mut self, sign: &[u8]) {
        let after = match sign {
            b"(" | b"[" | b"{" | b"${" => self.open(sign),
            b")" | b"]" | b"}" => self.close(sign[0]),
            b"++" | b"--" if self.follows_value() => After::Value,
            b"++" | b"--" if self.after == After::Doubt && !self.is_new_line => After::Doubt,
            b"*" if matches!(self.after, After::Function(_)) => self.after,
            b";" if self.may_hold_statements() => {
                if self.depth > REMEMBERED {
                    After::Opening
                } else {
                    After::Statement
                }
            }
            b":" if self.may_hold_statements() => After::Opening,
            b"," => After::Comma,
            b"=>" => After::Arrow,
            b"." => After::Dot,
            _ => After::Operator,
        };
        self.step(after);
    }

    fn step(&mut self, after: After) {
        (self.after, self.is_new_line) = (after, false);
    }

    fn innermost(&self) -> Bracket {
        match self.depth.checked_sub(1) {
            Some(index) => self.open.get(index).copied().unwrap_or(Bracket::Unknown),
            None => Bracket::Block(Ends::Statement),
        }
    }

    fn may_hold_statements(&self) -> bool {
        matches!(self.innermost(), Bracket::Block(_) | Bracket::Unknown)
    }

    fn function_ends(&self) -> Ends {
        match self.after {
            After::Operator | After::Arrow | After::Comma => Ends::Expression,
            After::Statement | After::Jump | After::Value | After::Name => Ends::Statement,
            _ => Ends::Unknown,
        }
    }

    fn open(&mut self, sign: &[u8]) -> After {
        let bracket = match (sign, self.after) {
            (b"(", After::HeadKeyword) => Bracket::Head,
            (b"(", After::Function(ends)) => Bracket::Parameters(ends),
            (b"(", _) => Bracket::Round,
            (b"[", _) => Bracket::Square,
            (b"${", _) => Bracket::Substitution,
            (_, After::Operator | After::Comma) => Bracket::Object,
            (_, After::Parameters(ends)) => Bracket::Block(ends),
            (_, After::Statement | After::Arrow | After::Jump | After::HeadKeyword) => {
                Bracket::Block(Ends::Statement)
            }
            _ => Bracket::Block(Ends::Unknown),
        };
        if let Some(slot) = self.open.get_mut(self.depth) {
            *slot = bracket;
        }
        self.depth += 1;
        if matches!(bracket, Bracket::Block(_)) { After::Statement } else { After::Operator }
    }

    fn close(&mut self, sign: u8) -> After {
        let bracket = self.innermost();
        self.is_broken |= self.depth == 0;
        self.depth = self.depth.saturating_sub(1);
        // Readings that have come to the same state must compare equal.
        if let Some(slot) = self.open.get_mut(self.depth) {
            *slot = Bracket::Unknown;
        }
        match (sign, bracket) {
            (b')', Bracket::Head) | (b'}', Bracket::Block(Ends::Statement)) => After::Statement,
            (b')', Bracket::Parameters(ends)) => After::Parameters(ends),
            (b')', Bracket::Round)
            | (b']', Bracket::Square | Bracket::Unknown)
            | (b'}', Bracket::Object | Bracket::Substitution | Bracket::Block(Ends::Expression)) => {
                After::Value
            }
            (b'}', Bracket::Block(Ends::Unknown)) | (_, Bracket::Unknown) => After::Doubt,
            _ => {
                self.is_broken = true;
                After::Value
            }
        }
    }
}
