//! What discovery tells the harness: a tree of named values, flattened to the words that `Plan.java` reads.

use darn_runner::outline::Member;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub words: Vec<String>,
}

impl Plan {
    /// A plan that names a method or a field.
    pub fn of(member: &Member) -> Self {
        let mut plan = Self::default().with("class", &member.class).with("name", &member.name);
        member.parameters.iter().for_each(|parameter| plan.add("parameter", parameter));
        plan
    }

    /// One of its own values, and none of a child's.
    pub fn get(&self, key: &str) -> Option<&str> {
        let mut depth = 0;
        let mut is_it = |[own, _]: &&[String; 2]| {
            depth += i32::from(own == "{") - i32::from(own == "}");
            depth == 0 && own == key
        };
        self.words.as_chunks().0.iter().find(&mut is_it).map(|[_, value]| value.as_str())
    }

    pub fn add(&mut self, key: &str, value: impl ToString) {
        self.words.extend([key.to_owned(), value.to_string()]);
    }

    pub fn add_all(&mut self, key: &str, values: impl IntoIterator<Item = impl ToString>) {
        values.into_iter().for_each(|value| self.add(key, value));
    }

    pub fn add_flag(&mut self, key: &str, is_set: bool) {
        self.add_all(key, is_set.then_some(true));
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.add(key, value);
        self
    }

    pub fn add_children(&mut self, key: &str, children: impl IntoIterator<Item = Self>) {
        for child in children {
            self.add("{", key);
            self.words.extend(child.words);
            self.add("}", "");
        }
    }
}
