package darn.contracts;

import java.awt.EventQueue;
import java.util.Iterator;

/** A condition on the running thread. Its words are its kind, its text, its counted values and its counted parts. */
final class Rule {
    final String text;
    private final String kind;
    private final String[] values;
    private final Rule[] parts;
    private Predicate predicate;

    private Rule(Iterator<String> words) {
        kind = words.next();
        text = words.next();
        values = new String[Integer.parseInt(words.next())];
        for (int i = 0; i < values.length; i++) {
            values[i] = words.next();
        }
        parts = readAll(words);
    }

    static Rule[] readAll(Iterator<String> words) {
        Rule[] rules = new Rule[Integer.parseInt(words.next())];
        for (int i = 0; i < rules.length; i++) {
            rules[i] = new Rule(words);
        }
        return rules;
    }

    /** A rule that cannot be evaluated, such as one with a bad pattern or a predicate that throws, does not hold. */
    boolean holds(Thread thread, Object receiver, Object[] arguments) {
        try {
            return evaluate(thread, receiver, arguments);
        } catch (ReflectiveOperationException | RuntimeException e) {
            return false;
        }
    }

    private boolean evaluate(Thread thread, Object receiver, Object[] arguments) throws ReflectiveOperationException {
        int holding = 0;
        for (Rule part : parts) {
            if (part.evaluate(thread, receiver, arguments)) holding++;
        }
        return switch (kind) {
            case "all" -> holding == parts.length;
            case "any" -> holding > 0;
            case "none" -> holding == 0;
            case "one" -> holding == 1;
            case "name" -> thread.getName().equals(values[0]);
            case "namePattern" -> thread.getName().matches(values[0]);
            case "group" -> thread.getThreadGroup().getName().equals(values[0]);
            case "groupPattern" -> thread.getThreadGroup().getName().matches(values[0]);
            case "id" -> thread.threadId() == Long.parseLong(values[0]);
            // The name is asked first, so that other programs load no AWT.
            case "event" -> thread.getName().startsWith("AWT-EventQueue-") && EventQueue.isDispatchThread();
            case "realized" -> Windows.isAnyRealized();
            case "holdsThis" -> receiver != null && Thread.holdsLock(receiver);
            case "holdsArgument" -> holdsLock(arguments[Integer.parseInt(values[0])]);
            case "holdsField" -> holdsLock(Predicate.field(values[0], values[1], receiver));
            case "nullArgument" -> arguments[Integer.parseInt(values[0])] == null;
            case "sameArguments" -> arguments[Integer.parseInt(values[0])] == arguments[Integer.parseInt(values[1])];
            default -> {
                if (predicate == null) predicate = new Predicate(values);
                yield predicate.test(receiver, arguments);
            }
        };
    }

    private static boolean holdsLock(Object object) {
        return object != null && Thread.holdsLock(object);
    }
}
