package darn.checks;

import java.lang.reflect.Constructor;

/** Makes a {@link Call}, and leaves what came of it where the engine reads it. */
public final class Calls {
    private static final int PASSED = 0;
    private static final int FAILED = -1;

    private static String shown;
    /** What the call threw, if that was not expected. */
    private static Throwable failure;

    private Calls() {}

    public static int run(String driver) throws Throwable {
        Call call = null;
        Object actual;
        try {
            call = create(driver);
            actual = call.actual();
        } catch (Throwable thrown) {
            actual = new Values.Thrown(thrown);
        }
        shown = Values.show(actual);
        if (call != null && Values.matches(call.expected(), actual)) {
            return PASSED;
        }
        failure = actual instanceof Values.Thrown thrown ? thrown.cause() : null;
        return FAILED;
    }

    /** A driver inside an instance method takes a new instance of that method's class. */
    private static Call create(String driver) throws Throwable {
        Class<?> type = Class.forName(driver, true, Thread.currentThread().getContextClassLoader());
        Constructor<?> constructor = type.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        Class<?>[] outer = constructor.getParameterTypes();
        return (Call) (outer.length == 0 ? constructor.newInstance() : constructor.newInstance(Values.create(outer[0])));
    }
}
