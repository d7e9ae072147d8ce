//! How likely one word is as a slip for another.

/// From this cost on, the words are too unlike for the likeness alone to show what was meant.
pub const DOUBTFUL: u32 = 100;

/// The cost of writing one word for the other, if they are alike at all.
pub fn slip(written: &str, meant: &str) -> Option<u32> {
    let plain = |word: &str| word.replace('_', "").to_lowercase();
    let (a, b) = (plain(written), plain(meant));
    let (shorter, longer) = if a.len() < b.len() { (&a, &b) } else { (&b, &a) };
    if written == meant || longer.len() > 2 * shorter.len() + 20 {
        return None;
    }
    // `num3` is no slip for `num2`, but a variable of its own.
    let differs_in_number = a.trim_end_matches(char::is_numeric) == b.trim_end_matches(char::is_numeric);
    let common_start = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    Some(match strsim::osa_distance(&a, &b) {
        0 => 30,
        _ if differs_in_number => DOUBTFUL,
        1 if longer.len() >= 4 => 50,
        1 if longer.len() == 3 => 70,
        2 if longer.len() >= 6 => 80,
        3 if longer.len() >= 9 => DOUBTFUL,
        _ if shorter.len() >= 3 && longer.contains(shorter.as_str()) => 110,
        _ if common_start >= 4 => 125,
        _ => return None,
    })
}

pub fn sentence(written: &str, meant: &str) -> String {
    if written.eq_ignore_ascii_case(meant) {
        format!("`{written}` should be `{meant}`: capital letters matter.")
    } else {
        format!("`{written}` should be `{meant}`.")
    }
}
