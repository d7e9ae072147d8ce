use std::collections::BTreeMap;

use anyhow::Result;
use darn_api::{Engine, Quiet};
use darn_oracle::{Compiled, verdict_line};
use darn_protocol::Verdict;

use crate::Subject;

pub async fn measure(subjects: &[Subject]) -> Result<()> {
    let mut engine = Engine::new(darn_bundle::library());
    let (mut total, mut agreed, mut unfinished, mut extra) = (0, 0, 0, 0);
    for subject in subjects {
        // Overloaded tests share a name, so lines are counted.
        let mut theirs: BTreeMap<String, u32> = BTreeMap::new();
        for line in Compiled::new(&subject.workspace)?.verdicts(&subject.classes())? {
            *theirs.entry(line).or_default() += 1;
            total += 1;
        }
        let mut differing = Vec::new();
        for test in engine.test(&subject.workspace, subject.glob().as_deref(), &Quiet::default()).await?.tests {
            unfinished += u32::from(test.verdict == Verdict::Unfinished);
            match theirs.get_mut(&verdict_line(&test)).filter(|left| **left > 0) {
                Some(left) => (*left, agreed) = (*left - 1, agreed + 1),
                None => differing.push(test),
            }
        }
        theirs.retain(|_, left| *left > 0);
        for test in differing {
            let name = format!(" {}.{}", test.class, test.name);
            let line = theirs.keys().find(|line| line.ends_with(&name)).cloned();
            extra += u32::from(line.is_none());
            let jdk = line
                .and_then(|line| theirs.remove_entry(&line))
                .map_or("absent".into(), |(line, _)| line.replace(&name, ""));
            let why: String = test.message.unwrap_or_default().chars().take(160).collect();
            println!("{}:{name}: {jdk} on the JDK, {:?} here: {why:?}", subject.name, test.verdict);
        }
        theirs.keys().for_each(|line| println!("{}: only on the JDK: {line}", subject.name));
    }
    println!(
        "{agreed} of JUnit's {total} verdicts are ours too. {extra} tests are found only here, and {unfinished} are unfinished."
    );
    Ok(())
}
