//! Lets a bug report steer the search, beside what coverage says.

use darn_junit::Ranked;
use darn_protocol::Lead;
use darn_runner::Program;

/// The share of its suspicion that a statement keeps if no lead points at it. So a report reorders the statements, but
/// rules out none that a failing test ran.
const UNLED: f64 = 0.5;

pub fn steer(mut ranking: Vec<Ranked>, program: &Program, leads: &[Lead]) -> Vec<Ranked> {
    if leads.is_empty() {
        return ranking;
    }
    for ranked in &mut ranking {
        let at = program.location(ranked.statement);
        let is_here = |Lead { location, .. }: &&Lead| {
            location.path == at.path && (location.start..=location.end).contains(&at.start)
        };
        let percent = leads.iter().filter(is_here).map(|lead| lead.percent.min(100)).max().unwrap_or(0);
        ranked.score *= UNLED + (1.0 - UNLED) * f64::from(percent) / 100.0;
    }
    ranking.sort_by(|a, b| b.score.total_cmp(&a.score));
    ranking
}
