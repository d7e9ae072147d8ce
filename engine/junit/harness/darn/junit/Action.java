package darn.junit;

import java.util.List;

@FunctionalInterface
interface Action {
    void run() throws Throwable;

    /** Runs every action, whatever the earlier ones throw. The first failure is thrown, and a real one before an abort. */
    static void runAll(List<Action> actions) throws Throwable {
        Throwable first = null;
        for (Action action : actions) {
            try {
                action.run();
            } catch (Throwable thrown) {
                if (first == null || Failures.isAssumption(first) && !Failures.isAssumption(thrown)) {
                    first = thrown;
                } else if (thrown != first) {
                    first.addSuppressed(thrown);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
