package darn.contracts;

/**
 * Checks thread contracts. The VM puts the calls into the user's methods, and the engine reads the tallies.
 *
 * <p>Nothing here is synchronized, since that would order the program's threads and hide their races. It need not be: the
 * VM preempts library code only at a call or a jump.
 */
public final class Checker {
    private static Tally last;

    private Checker() {}

    /** Forgets the tallies of earlier tests. */
    public static void startAfresh() {
        last = null;
    }

    /** The contract is a constant, in the words that {@code engine/contracts} writes. */
    public static void check(String contract, Object receiver, Object[] arguments) {
        Tally tally = tallyOf(contract);
        Thread thread = Thread.currentThread();
        for (Rule rule : tally.rules) {
            if (!rule.holds(thread, receiver, arguments)) {
                tally.noteViolation(rule, thread);
                return;
            }
        }
        tally.passes++;
    }

    private static Tally tallyOf(String contract) {
        while (true) {
            Tally newest = last;
            for (Tally tally = newest; tally != null; tally = tally.previous) {
                if (tally.contract == contract) return tally;
            }
            Tally added = new Tally(contract, newest);
            if (last == newest) return last = added;
        }
    }
}
