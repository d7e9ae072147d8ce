//! The grid as a CSV file.

use darn_protocol::{Grade, GradeReport};

/// Without it, Excel reads the file in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What makes a spreadsheet take a cell for a formula, also in the forms of East Asian keyboards.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn grades_as_csv(GradeReport { criteria, grades }: &GradeReport) -> Vec<u8> {
    let titles = criteria.iter().map(|criterion| criterion.title.clone());
    let heading = ["Name", "Passed", "Of"]
        .map(String::from)
        .into_iter()
        .chain(titles)
        .chain(["Remark", "Mistakes"].map(String::from));
    let row = |grade: &Grade| {
        let marks =
            (0..criteria.len()).map(|at| u8::from(grade.results.get(at).is_some_and(|it| it.passed)).to_string());
        let remarks = [grade.trouble.clone().unwrap_or_default(), grade.mistakes().join(" / ").replace('`', "")];
        Vec::from_iter(
            [grade.name.clone(), grade.passed().to_string(), criteria.len().to_string()]
                .into_iter()
                .chain(marks)
                .chain(remarks),
        )
    };
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    for record in [heading.collect()].into_iter().chain(grades.iter().map(row)) {
        writer.write_record(record.iter().map(|cell| as_text(cell))).expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Where a spreadsheet splits at `;` or a tab, what follows one of those begins a cell too, whatever the quotes say.
fn as_text(cell: &str) -> String {
    let cell = cell.replace(char::is_control, " ");
    let is_formula =
        |part: &str| part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA_SIGNS);
    Vec::from_iter(cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.into() }))
        .join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula() {
        for (name, cell) in
            [("=1+1", "'=1+1"), ("\t@x", "' @x"), (" -2", "' -2"), ("a;=b", "a;'=b"), ("Ann-Marie", "Ann-Marie")]
        {
            assert_eq!(as_text(name), cell);
        }
    }
}
