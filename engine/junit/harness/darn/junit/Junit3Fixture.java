package darn.junit;

import java.util.List;
import junit.framework.TestCase;
import junit.framework.TestSuite;

/** A {@link TestCase} knows its own lifecycle. */
final class Junit3Fixture extends Fixture {
    @Override
    List<Action> invocations(Plan test) {
        return List.of(() -> ((TestCase) TestSuite.createTest(type, test.get("name"))).runBare());
    }
}
