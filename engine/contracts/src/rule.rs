//! A condition on the thread that runs a method, and its words for `darn.contracts.Rule`.

/// What is asked of the running thread. The variants' values are in the order that the checker reads them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Name(String),
    NamePattern(String),
    Group(String),
    GroupPattern(String),
    Id(String),
    EventThread,
    /// A window has been packed or shown.
    Realized,
    HoldsThis,
    HoldsArgument(String),
    /// The class and the field.
    HoldsField(String, String),
    NullArgument(String),
    SameArguments(String, String),
    /// The words of a `darn.contracts.Predicate`.
    Predicate(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Is(Test),
    All(Vec<Self>),
    Any(Vec<Self>),
    None(Vec<Self>),
    One(Vec<Self>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Such as `only the event thread may run it`.
    pub text: String,
    pub condition: Condition,
}

impl Test {
    pub fn name(value: &str, is_pattern: bool) -> Self {
        if is_pattern && !is_literal(value) { Self::NamePattern(value.into()) } else { Self::Name(value.into()) }
    }

    pub fn group(value: &str, is_pattern: bool) -> Self {
        if is_pattern && !is_literal(value) { Self::GroupPattern(value.into()) } else { Self::Group(value.into()) }
    }

    /// Whether it tells which thread this is, which is the same in a caller and its callee.
    pub fn is_about_identity(&self) -> bool {
        self.thread().is_some()
    }

    /// The threads that pass it, as a noun.
    fn thread(&self) -> Option<String> {
        Some(match self {
            Self::Name(name) => format!("a thread named \"{name}\""),
            Self::NamePattern(pattern) => format!("a thread whose name matches \"{pattern}\""),
            Self::Group(name) => format!("a thread of the group \"{name}\""),
            Self::GroupPattern(pattern) => format!("a thread whose group matches \"{pattern}\""),
            Self::Id(id) => format!("the thread with the id {id}"),
            Self::EventThread => "the event thread".into(),
            _ => return None,
        })
    }

    fn words(&self) -> (&'static str, Vec<&String>) {
        match self {
            Self::Name(name) => ("name", vec![name]),
            Self::NamePattern(pattern) => ("namePattern", vec![pattern]),
            Self::Group(name) => ("group", vec![name]),
            Self::GroupPattern(pattern) => ("groupPattern", vec![pattern]),
            Self::Id(id) => ("id", vec![id]),
            Self::EventThread => ("event", Vec::new()),
            Self::Realized => ("realized", Vec::new()),
            Self::HoldsThis => ("holdsThis", Vec::new()),
            Self::HoldsArgument(index) => ("holdsArgument", vec![index]),
            Self::HoldsField(class, field) => ("holdsField", vec![class, field]),
            Self::NullArgument(index) => ("nullArgument", vec![index]),
            Self::SameArguments(first, second) => ("sameArguments", vec![first, second]),
            Self::Predicate(words) => ("predicate", words.iter().collect()),
        }
    }
}

fn is_literal(pattern: &str) -> bool {
    !pattern.contains(|c| "\\.[]{}()*+?^$|".contains(c))
}

impl Condition {
    pub fn negated(self) -> Self {
        Self::None(vec![self])
    }

    /// Whether it can be checked without the receiver and the arguments.
    pub fn needs_no_operands(&self) -> bool {
        match self {
            Self::Is(test) => test.is_about_identity() || *test == Test::Realized,
            Self::All(parts) | Self::Any(parts) | Self::None(parts) | Self::One(parts) => {
                parts.iter().all(Self::needs_no_operands)
            }
        }
    }

    fn write(&self, text: &str, words: &mut Vec<String>) {
        let ((kind, values), parts) = match self {
            Self::Is(test) => (test.words(), &[][..]),
            Self::All(parts) => (("all", Vec::new()), &parts[..]),
            Self::Any(parts) => (("any", Vec::new()), &parts[..]),
            Self::None(parts) => (("none", Vec::new()), &parts[..]),
            Self::One(parts) => (("one", Vec::new()), &parts[..]),
        };
        words.extend([kind.into(), text.into(), values.len().to_string()]);
        words.extend(values.into_iter().cloned());
        words.push(parts.len().to_string());
        parts.iter().for_each(|part| part.write("", words));
    }
}

impl Rule {
    pub fn new(text: impl Into<String>, condition: Condition) -> Self {
        Self { text: text.into(), condition }
    }

    pub fn only(threads: Vec<Test>) -> Self {
        let text = format!("only {} may run it", either(&threads));
        Self::new(text, Condition::Any(threads.into_iter().map(Condition::Is).collect()))
    }

    pub fn not(threads: Vec<Test>) -> Self {
        let text = format!("{} must not run it", either(&threads));
        Self::new(text, Condition::None(threads.into_iter().map(Condition::Is).collect()))
    }

    pub fn after_realized() -> Self {
        let parts = vec![Condition::Is(Test::EventThread), Condition::Is(Test::Realized).negated()];
        Self::new("once a window has been packed or shown, only the event thread may run it", Condition::Any(parts))
    }
}

fn either(threads: &[Test]) -> String {
    let nouns: Vec<String> = threads.iter().filter_map(Test::thread).collect();
    if nouns.is_empty() { "no thread".into() } else { nouns.join(" or ") }
}

/// A method's contract, as the one string that the checker gets.
pub fn contract(method: &str, rules: &[Rule]) -> String {
    const SEPARATOR: &str = "\u{1f}";
    let mut words = vec![method.to_owned(), rules.len().to_string()];
    rules.iter().for_each(|rule| rule.condition.write(&rule.text, &mut words));
    words.iter().map(|word| word.replace(SEPARATOR, "\u{fffd}")).collect::<Vec<_>>().join(SEPARATOR)
}
