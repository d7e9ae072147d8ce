package darn.junit;

import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.rules.MethodRule;
import org.junit.rules.TestRule;
import org.junit.runner.Description;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.Statement;

/** JUnit 4's rules. They come innermost first. */
final class Rules {
    private Rules() {}

    static void around(List<Plan> rules, Object instance, Method method, Action test) throws Throwable {
        Description description =
                Description.createTestDescription(instance.getClass(), method.getName(), method.getAnnotations());
        Statement statement = statement(test);
        for (Plan member : rules) {
            Object rule = value(member, instance);
            statement = rule instanceof TestRule testRule
                    ? testRule.apply(statement, description)
                    : ((MethodRule) rule).apply(statement, new FrameworkMethod(method), instance);
        }
        statement.evaluate();
    }

    /**
     * Runs what class rules do before the tests, and gives the action that runs the rest. A rule wraps all tests in one
     * call, while the harness returns to the engine after each, so the rules wait on a thread of their own.
     */
    static Action enter(List<Plan> rules, Class<?> type) throws Throwable {
        CompletableFuture<Throwable> entered = new CompletableFuture<>();
        CompletableFuture<Void> testsEnded = new CompletableFuture<>();
        CompletableFuture<Throwable> left = new CompletableFuture<>();
        Statement statement = statement(() -> {
            entered.complete(null);
            testsEnded.join();
        });
        for (Plan member : rules) {
            statement = ((TestRule) value(member, null)).apply(statement, Description.createSuiteDescription(type));
        }
        Statement outermost = statement;
        Thread.ofPlatform().name("class rules").daemon().start(() -> {
            Throwable failure = null;
            try {
                outermost.evaluate();
            } catch (Throwable thrown) {
                failure = thrown;
            }
            entered.complete(failure);
            left.complete(failure);
        });
        rethrow(entered.join());
        return () -> {
            testsEnded.complete(null);
            rethrow(left.join());
        };
    }

    private static void rethrow(Throwable failure) throws Throwable {
        if (failure != null) {
            throw failure;
        }
    }

    private static Object value(Plan member, Object instance) throws Throwable {
        return member.has("isField") ? member.field().get(instance) : Fixture.invoke(member.method(), instance);
    }

    private static Statement statement(Action action) {
        return new Statement() {
            @Override
            public void evaluate() throws Throwable {
                action.run();
            }
        };
    }
}
