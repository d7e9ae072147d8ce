//! Prints the generated programs of some seeds, as one source: `generated FIRST COUNT`.

fn main() -> anyhow::Result<()> {
    let numbers = std::env::args().skip(1).map(|it| it.parse()).collect::<Result<Vec<u64>, _>>()?;
    let [first, count] = numbers[..] else { anyhow::bail!("usage: generated FIRST COUNT") };
    print!("{}", darn_oracle::generated::source(first..first + count));
    Ok(())
}
