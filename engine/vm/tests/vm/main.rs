//! Tests of the VM through its public interface, on classes that the JDK's own compiler made.

mod calls;
mod determinism;
mod harness;
mod limits;
mod programs;
mod replacing;
