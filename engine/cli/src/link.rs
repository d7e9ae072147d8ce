use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use darn_api::{Engine, Error, Quiet};
use darn_protocol::{Settings, grouped};
use darn_share::{Outcome, Snapshot, link};

use crate::files::{read, read_workspace};
use crate::terminal::{print, print_json};

#[derive(Args)]
pub struct Link {
    /// A .java file, a folder or a zip
    path: PathBuf,
    /// The address of the Darn page that is to open it [default: $DARN_SITE, or http://localhost:8080/]
    #[arg(long, value_name = "URL")]
    site: Option<String>,
    /// What should have happened, for the receiver to read
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// A bug report, for the Find panel
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// The class to run, if several have a main method
    #[arg(long, value_name = "CLASS")]
    main: Option<String>,
    /// What main reads
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Decides random numbers and identity hashes
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u32,
    /// Write a .darn file, which has no limit on its size, in place of a link
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

pub async fn execute(engine: &mut Engine, options: Link, json: bool) -> Result<ExitCode, Error> {
    let Link { path, site, note, report, main, input, seed, file, arguments } = options;
    let site = site.or_else(|| std::env::var("DARN_SITE").ok()).unwrap_or_else(|| "http://localhost:8080/".into());
    let mut workspace = read_workspace(&path)?;
    let settings = &mut workspace.settings;
    (settings.main, settings.arguments, settings.seed) = (main, arguments, seed);
    if let Some(input) = input {
        (settings.input, settings.input_ended) = (String::from_utf8_lossy(&read(&input)?).into_owned(), true);
    }
    let title = path.canonicalize().unwrap_or(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut snapshot = Snapshot { title, note: note.unwrap_or_default(), workspace, ..Snapshot::default() };
    if let Some(report) = report {
        (snapshot.bug_report, snapshot.view.panel) = (crate::files::read_text(&report)?, Some("find".into()));
    }
    Snapshot::from_json(snapshot.to_json().as_bytes())
        .map_err(|error| Error::Refused(format!("The page would refuse this link, saying that it {error}.")))?;

    // The run is the one that the page will make, under the page's budgets.
    let (workspace, host) = (&mut snapshot.workspace, Quiet::default());
    let mains = engine.check(workspace, &host).await?.mains;
    if workspace.settings.main.is_none() && mains.len() > 1 {
        workspace.settings.main = mains.first().cloned();
    }
    let run = match mains.is_empty() && workspace.settings.main.is_none() {
        true => None,
        false => Some(engine.run(workspace, &host).await?),
    };
    snapshot.outcome = Some(Outcome::of(&engine.test(workspace, None, &host).await?.tests, run.as_ref()));

    let (key, result) = match file {
        Some(file) => {
            crate::files::write(&file, snapshot.to_json().as_bytes())?;
            ("file", file.display().to_string())
        }
        None => ("link", checked(link::encode(&site, &snapshot))?),
    };
    if json {
        print_json(&serde_json::json!({ key: result, "outcome": snapshot.outcome }));
    } else {
        print(result + "\n");
    }
    Ok(ExitCode::SUCCESS)
}

fn checked(link: String) -> Result<String, Error> {
    let length = grouped(link.len() as u64);
    if link.len() > link::LONGEST {
        let most = grouped(link::LONGEST as u64);
        return Err(Error::Refused(format!(
            "The link would have {length} characters, and the limit is {most}. Send a file: --file NAME.darn."
        )));
    } else if link.len() > link::FITS_CHAT {
        eprintln!("darn: the link has {length} characters, so some chat programs will cut it.");
    }
    Ok(link)
}
