//! The orders of the Upgrade panel.

use darn_migrate::{Checked, Upgrade};
use darn_protocol::migrate::{Answer, Order};

pub fn carry_out(upgrade: &mut Option<Upgrade>, order: Order) -> Result<Answer, String> {
    match (order, &*upgrade) {
        (Order::Open(versions), _) => {
            *upgrade = Some(Upgrade::open(versions).map_err(|error| error.0)?);
            Ok(Answer::Opened)
        }
        (Order::Check(project, options), Some(upgrade)) => {
            let Checked { report, trials } = upgrade.check(&project, &options);
            Ok(Answer::Checked(report, trials))
        }
        (Order::Unpack, Some(upgrade)) => {
            let [old, new] = upgrade.files().map(Vec::from);
            Ok(Answer::Unpacked { packages: upgrade.packages(), old, new })
        }
        (_, None) => Err("No library is open.".into()),
    }
}
