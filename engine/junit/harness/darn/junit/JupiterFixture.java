package darn.junit;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;

/** Jupiter's lifecycle, for plain, nested, repeated, parameterized and dynamic tests. */
final class JupiterFixture extends Fixture {
    /** The instances that all tests share, if the class asks for that; outermost first. */
    private List<Object> shared;

    private Parameters classParameters;

    @Override
    void open() throws Throwable {
        classParameters = new Parameters(type, plan, null);
        fillTemporaryFolders(null, classParameters);
        if (plan.has("perClass")) {
            shared = instantiate(classParameters);
        }
        for (Plan before : plan.children("beforeAll")) {
            call(before, sharedInstance(), classParameters);
        }
    }

    @Override
    List<Action> invocations(Plan test) throws Throwable {
        Method method = test.method();
        if (test.has("factory")) {
            return dynamicTests(test, method);
        }
        List<Object[]> rows = new ArrayList<>();
        for (Plan source : test.children("source")) {
            rows.addAll(Sources.rows(source, method, type, sharedInstance()));
        }
        if (test.has("parameterized") && rows.isEmpty()) {
            throw new IllegalStateException("A @ParameterizedTest needs at least one set of arguments");
        }
        int count = test.has("parameterized") ? rows.size() : Integer.parseInt(test.get("repetitions", "1"));
        List<Action> invocations = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Parameters parameters = new Parameters(type, test, method).repetition(i + 1, count);
            Object[] row = rows.isEmpty() ? new Object[0] : rows.get(i);
            invocations.add(() -> {
                List<Object> instances = instantiate(parameters);
                Action body = () -> invoke(method, instances.getLast(), parameters.resolve(method, test, row));
                List<Action> actions = after(instances, parameters);
                actions.addFirst(() -> {
                    before(instances, parameters);
                    Deadline.run(test, body);
                });
                Action.runAll(actions);
            });
        }
        return invocations;
    }

    @Override
    void close() throws Throwable {
        List<Action> actions = new ArrayList<>();
        for (Plan after : plan.children("afterAll")) {
            actions.add(() -> call(after, sharedInstance(), classParameters));
        }
        Action.runAll(actions);
    }

    /** The factory and all of its tests share one instance, set up and torn down once. */
    private List<Action> dynamicTests(Plan test, Method factory) throws Throwable {
        Parameters parameters = new Parameters(type, test, factory);
        List<Object> instances = instantiate(parameters);
        before(instances, parameters);
        List<Action> tests = new ArrayList<>();
        collect(call(test, instances.getLast(), parameters), tests);
        List<Action> ending = after(instances, parameters);
        if (tests.isEmpty()) {
            Action.runAll(ending);
        } else {
            ending.addFirst(tests.removeLast());
            tests.add(() -> Action.runAll(ending));
        }
        return tests;
    }

    private static void collect(Object node, List<Action> tests) {
        if (node instanceof DynamicTest test) {
            tests.add(test.getExecutable()::execute);
            return;
        }
        for (Object child : Sources.elements(node instanceof DynamicContainer it ? it.getChildren() : node)) {
            collect(child, tests);
        }
    }

    private Object sharedInstance() {
        return shared == null ? null : shared.getLast();
    }

    private JupiterFixture enclosing() {
        return (JupiterFixture) outer;
    }

    private List<Object> instantiate(Parameters parameters) throws Throwable {
        if (shared != null) {
            return shared;
        }
        List<Object> instances = new ArrayList<>(outer == null ? List.of() : enclosing().instantiate(parameters));
        Constructor<?> constructor = onlyConstructor();
        Object[] given = outer == null ? new Object[0] : new Object[] {instances.getLast()};
        instances.add(construct(constructor, parameters.resolve(constructor, new Plan(), given)));
        return instances;
    }

    private void before(List<Object> instances, Parameters parameters) throws Throwable {
        if (outer != null) {
            enclosing().before(instances.subList(0, instances.size() - 1), parameters);
        }
        fillTemporaryFolders(instances.getLast(), parameters);
        for (Plan before : plan.children("beforeEach")) {
            call(before, instances.getLast(), parameters);
        }
    }

    private List<Action> after(List<Object> instances, Parameters parameters) {
        List<Action> actions = new ArrayList<>();
        for (Plan after : plan.children("afterEach")) {
            actions.add(() -> call(after, instances.getLast(), parameters));
        }
        if (outer != null) {
            actions.addAll(enclosing().after(instances.subList(0, instances.size() - 1), parameters));
        }
        return actions;
    }

    /** Fills the static fields if {@code instance} is null, and otherwise its own. */
    private void fillTemporaryFolders(Object instance, Parameters parameters) throws Throwable {
        for (Plan member : plan.children("temporaryFolder")) {
            Field field = member.field();
            if (Modifier.isStatic(field.getModifiers()) == (instance == null)) {
                field.set(instance, parameters.temporaryFolder(field.getType()));
            }
        }
    }

    private static Object call(Plan member, Object target, Parameters parameters) throws Throwable {
        Method method = member.method();
        return invoke(method, target, parameters.resolve(method, member, new Object[0]));
    }
}
