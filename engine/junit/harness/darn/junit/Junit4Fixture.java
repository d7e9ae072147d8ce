package darn.junit;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** JUnit 4's default runner, and {@code Parameterized}. */
final class Junit4Fixture extends Fixture {
    /** The constructor's or the fields' values for each round of tests. */
    private final List<Object[]> rounds = new ArrayList<>();

    private Action leaveClassRules = () -> {};

    @Override
    void open() throws Throwable {
        for (Plan source : plan.children("parameters")) {
            for (Object row : Sources.elements(invoke(source.method(), null))) {
                rounds.add(row instanceof Object[] values ? values : new Object[] {row});
            }
        }
        if (plan.children("parameters").isEmpty()) {
            rounds.add(new Object[0]);
        }
        if (!plan.children("classRule").isEmpty()) {
            leaveClassRules = Rules.enter(plan.children("classRule"), type);
        }
        for (Plan before : plan.children("beforeAll")) {
            invoke(before.method(), null);
        }
    }

    @Override
    List<Action> invocations(Plan test) throws Throwable {
        Method method = test.method();
        List<Action> invocations = new ArrayList<>();
        for (Object[] values : rounds) {
            invocations.add(() -> run(test, method, instantiate(values)));
        }
        return invocations;
    }

    @Override
    void close() throws Throwable {
        List<Action> actions = calls("afterAll", null);
        actions.add(leaveClassRules);
        Action.runAll(actions);
    }

    private Object instantiate(Object[] values) throws Throwable {
        List<Plan> fields = plan.children("parameterField");
        if (fields.isEmpty()) {
            return construct(onlyConstructor(), values);
        }
        Object instance = construct(onlyConstructor());
        for (Plan field : fields) {
            field.field().set(instance, values[Integer.parseInt(field.get("index"))]);
        }
        return instance;
    }

    private void run(Plan test, Method method, Object instance) throws Throwable {
        List<Action> actions = calls("afterEach", instance);
        actions.addFirst(() -> {
            for (Plan before : plan.children("beforeEach")) {
                invoke(before.method(), instance);
            }
            Deadline.run(test, () -> expect(test, () -> invoke(method, instance)));
        });
        if (plan.children("rule").isEmpty()) {
            Action.runAll(actions);
        } else {
            Rules.around(plan.children("rule"), instance, method, () -> Action.runAll(actions));
        }
    }

    private static void expect(Plan test, Action action) throws Throwable {
        if (!test.has("expected")) {
            action.run();
            return;
        }
        Class<?> expected = test.type("expected");
        try {
            action.run();
        } catch (Throwable thrown) {
            if (expected.isInstance(thrown)) {
                return;
            } else if (Failures.isAssumption(thrown)) {
                throw thrown;
            }
            String actual = thrown.getClass().getName();
            throw new AssertionError("Expected " + expected.getName() + ", but " + actual + " was thrown", thrown);
        }
        throw new AssertionError("Expected " + expected.getName() + ", but nothing was thrown");
    }

    private List<Action> calls(String key, Object target) {
        List<Action> actions = new ArrayList<>();
        for (Plan method : plan.children(key)) {
            actions.add(() -> invoke(method.method(), target));
        }
        return actions;
    }
}
