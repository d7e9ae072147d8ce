package darn.junit;

import darn.contracts.Checker;
import java.util.List;

/**
 * The calls that {@code src/run.rs} makes: {@code open} a class, {@code prepare} a test method, {@code run} each of its
 * invocations, {@code close} the class. Between calls the engine counts steps and coverage, and may roll back.
 */
public final class Harness {
    private static final int PASSED = 0;
    private static final int FAILED = -1;
    private static final int ABORTED = -2;

    private static Fixture fixture;
    private static List<Action> invocations;
    /** What ended the last call. */
    private static Throwable failure;

    private Harness() {}

    /** Enters a test class, or a nested class of the one that is open. */
    public static int open(String[] words) {
        return attempt(() -> enter(Plan.parse(words)));
    }

    /** Gives the number of the method's invocations, or a negative verdict. */
    public static int prepare(String[] words) {
        int verdict = attempt(() -> invocations = fixture.invocations(Plan.parse(words)));
        return verdict == PASSED ? invocations.size() : verdict;
    }

    public static int run(int invocation) {
        return attempt(invocations.get(invocation));
    }

    public static int close() {
        Fixture closing = fixture;
        fixture = closing.outer;
        return attempt(closing::close);
    }

    /** Runs one invocation with nothing before it but its classes' set-up. */
    public static int runAlone(String[] words, int invocation) {
        return attempt(() -> {
            Plan plan = Plan.parse(words);
            for (Plan testClass : plan.children("fixture")) {
                enter(testClass);
            }
            fixture.invocations(plan.child("test")).get(invocation).run();
        });
    }

    /** The last failure's message and stack trace. */
    public static String[] describe() {
        return new String[] {Failures.message(failure), Failures.trace(failure)};
    }

    private static void enter(Plan plan) throws Throwable {
        Fixture outer = fixture;
        fixture = switch (plan.get("framework")) {
            case "junit3" -> new Junit3Fixture();
            case "junit4" -> new Junit4Fixture();
            default -> new JupiterFixture();
        };
        fixture.outer = outer;
        fixture.plan = plan;
        fixture.type = plan.type("class");
        fixture.open();
    }

    private static int attempt(Action action) {
        Deadline.startCall();
        Checker.startAfresh();
        try {
            action.run();
            return PASSED;
        } catch (Throwable thrown) {
            failure = thrown;
            return Failures.isAssumption(thrown) ? ABORTED : FAILED;
        } finally {
            // JUnit too keeps one test's interrupt from reaching the next.
            Thread.interrupted();
        }
    }
}
