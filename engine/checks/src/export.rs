//! Writes checks as JUnit tests, which need nothing of Darn but two source files that go with them.

use darn_protocol::{Check, File, RunCheck};
use darn_runner::{EntryPoint, Error, Host, Machine, Program};

use crate::call::{self, Source};
use crate::{Named, quoted};

const CLASS: &str = include_str!("../java/ChecksTest.java");
const SUPPORT: [(&str, &str); 2] = [
    ("darn/checks/Values.java", include_str!("../../junit/harness/darn/checks/Values.java")),
    ("darn/checks/Expect.java", include_str!("../java/Expect.java")),
];

/// One test class for each package that has checks, with paths from a folder of test sources. It runs the checks, to
/// learn what is typed in them.
pub async fn junit_tests(machine: &mut Machine, host: &dyn Host, program: &Program) -> Result<Vec<File>, Error> {
    let mut classes = std::collections::BTreeMap::<String, TestClass>::new();
    for named in crate::discover(program, None)?.iter().filter(|it| it.check.has_expectation()) {
        let (class, body) = test(machine, host, program, named)
            .await?
            .map_err(|why| Error::Refused(format!("The check {} cannot be exported. {why}", named.name)))?;
        let package = class.rsplit_once('.').map_or("", |(package, _)| package);
        let tests = classes.entry(package.into()).or_default();
        tests.methods +=
            &format!("\n    @Test\n    void {}() throws Throwable {{\n        {body}\n    }}\n", named.name);
        let source = program.class(&class.replace('.', "/")).map_or("", |it| &program.source(it.file).text);
        let imports = source.lines().map(str::trim).filter(|line| line.starts_with("import "));
        tests.imports.extend(imports.filter_map(|line| Some(format!("{};\n", line.split_once(';')?.0))));
    }
    let support = SUPPORT.iter().filter(|_| !classes.is_empty()).map(|(path, text)| File::from_text(path, text));
    Ok(classes.iter().map(|(package, class)| class.file(package)).chain(support).collect())
}

#[derive(Default)]
struct TestClass {
    imports: std::collections::BTreeSet<String>,
    methods: String,
}

impl TestClass {
    fn file(&self, package: &str) -> File {
        let (folder, header) = match package {
            "" => Default::default(),
            _ => (package.replace('.', "/") + "/", format!("package {package};\n\n")),
        };
        let imports: String = self.imports.iter().map(String::as_str).collect();
        let class = CLASS.replacen("    // tests\n", self.methods.trim_start_matches('\n'), 1);
        File::from_text(&format!("{folder}ChecksTest.java"), &format!("{header}{imports}{class}"))
    }
}

/// The class that a check is about, and the statement of its test.
async fn test(
    machine: &mut Machine,
    host: &dyn Host,
    program: &Program,
    named: &Named,
) -> Result<Result<(String, String), String>, Error> {
    if let Check::Call(check) = &named.check {
        let compiled = program.query(host, |compiler| call::compile(compiler, program, check)).await?;
        return Ok(compiled.map(|(source, _)| (source.class.clone(), call_test(&source))));
    }
    let executed = named.run(machine, host, program, program.settings.quick_budget()).await?;
    let Some(EntryPoint::Run(invocation)) = executed.standalone else {
        return Ok(Err(executed.result.message.unwrap_or_default()));
    };
    let RunCheck { console, input, is_start, is_pasted, arguments, .. } = &invocation.check;
    let input = input.clone().or(executed.result.check.map(|it| it.input)).unwrap_or_default();
    let arguments: String = arguments.iter().map(|argument| format!(", {}", quoted(argument))).collect();
    let (console, input, main) = (quoted(console), quoted(&input), quoted(&invocation.main));
    let modes = [(*is_start, ".start()"), (*is_pasted, ".pasted()")].map(|(is_set, it)| if is_set { it } else { "" });
    let statement =
        format!("Expect.console({console}){}\n                .of({main}, {input}{arguments});", modes.concat());
    Ok(Ok((invocation.main.clone(), statement)))
}

/// A method that is called by its name alone may be private, or in a class that has no name.
fn call_test(source: &Source) -> String {
    let call = source.plain.as_ref().map_or(source.call.clone(), |(method, arguments)| {
        format!("Expect.call({}, {}, new Object[] {{{}}})", quoted(&source.class), quoted(method), arguments.join(", "))
    });
    format!("Expect.result({}, () -> {{ {} }});", source.expected, source.actual(&call))
}
