package darn.junit;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/** A test class while its tests run. Each generation of JUnit has its own lifecycle. */
abstract class Fixture {
    Fixture outer;
    Plan plan;
    Class<?> type;

    /** Does what comes before all of the class's tests. */
    void open() throws Throwable {}

    /** Each action runs one invocation of the test, with all that comes before and after it. */
    abstract List<Action> invocations(Plan test) throws Throwable;

    /** Does what comes after all of the class's tests, even if {@link #open} failed. */
    void close() throws Throwable {}

    static Object invoke(Method method, Object target, Object... arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    Constructor<?> onlyConstructor() {
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        if (constructors.length != 1) {
            throw new IllegalStateException("The test class " + type.getName() + " must have exactly one constructor");
        }
        constructors[0].setAccessible(true);
        return constructors[0];
    }

    static Object construct(Constructor<?> constructor, Object... arguments) throws Throwable {
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }
}
