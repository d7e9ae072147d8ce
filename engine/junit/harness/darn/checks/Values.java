package darn.checks;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Builds, shows and compares the values of checks. Exported checks take this file with them. */
public final class Values {
    /** A linked list may have a cycle, and a list may hold itself. */
    private static final int MOST_ELEMENTS = 10_000;

    private static final int MOST_DEPTH = 12;
    private static final double TOLERANCE = 1e-9;

    private Values() {}

    public record Thrown(Throwable cause) {}

    /** A result that is no Java, and is compared with the actual one as that is shown. */
    public record Text(String text) {}

    public interface Action {
        void run() throws Throwable;
    }

    /** What a call without a result prints, or if it prints nothing, the argument that it may have changed. */
    public static Object effect(Action action, Object argument) throws Throwable {
        PrintStream console = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        try {
            action.run();
        } finally {
            System.setOut(console);
            console.print(bytes.toString(StandardCharsets.UTF_8));
        }
        String printed = bytes.toString(StandardCharsets.UTF_8).stripTrailing();
        return printed.isEmpty() && argument != null ? argument : printed;
    }

    public static <T> T create(Class<T> type) throws Throwable {
        Constructor<T> constructor;
        try {
            constructor = type.getDeclaredConstructor();
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException("Make the object first: new " + type.getSimpleName() + "(...).method(...)");
        }
        constructor.setAccessible(true);
        try {
            return constructor.newInstance();
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** A list whose nodes have the fields {@code val} and {@code next}. */
    public static <T> T linked(Class<T> type, Object... values) throws Throwable {
        T head = null;
        for (int i = values.length - 1; i >= 0; i--) {
            T node = node(type, values[i]);
            field(type, "next").set(node, head);
            head = node;
        }
        return head;
    }

    /** A tree whose nodes have the fields {@code val}, {@code left} and {@code right}, from its values level by level. */
    public static <T> T tree(Class<T> type, Object... values) throws Throwable {
        T root = values.length == 0 || values[0] == null ? null : node(type, values[0]);
        Deque<T> parents = new ArrayDeque<>(root == null ? List.of() : List.of(root));
        for (int i = 1; i < values.length && !parents.isEmpty(); i++) {
            T parent = i % 2 == 1 ? parents.peek() : parents.poll();
            if (values[i] != null) {
                parents.add(node(type, values[i]));
                field(type, i % 2 == 1 ? "left" : "right").set(parent, parents.peekLast());
            }
        }
        return root;
    }

    private static <T> T node(Class<T> type, Object value) throws Throwable {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 1) {
                constructor.setAccessible(true);
                return type.cast(constructor.newInstance(value));
            }
        }
        T node = create(type);
        field(type, "val").set(node, value);
        return node;
    }

    /** Null if the class has no such field. */
    private static Field field(Class<?> type, String name) {
        for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals(name)) {
                field.setAccessible(true);
                return field;
            }
        }
        return null;
    }

    /** The elements of an array, a collection, a linked list or a tree. Null for anything else. */
    private static List<Object> elements(Object value) throws Throwable {
        List<Object> elements = new ArrayList<>();
        Class<?> type = value.getClass();
        if (value instanceof Collection<?> collection) {
            elements.addAll(collection);
        } else if (type.isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                elements.add(Array.get(value, i));
            }
        } else if (isLibrarys(type) || field(type, "val") == null) {
            return null;
        } else if (field(type, "left") != null && field(type, "right") != null) {
            List<Object> nodes = new ArrayList<>(Arrays.asList(value));
            for (int i = 0; i < nodes.size() && i < MOST_ELEMENTS; i++) {
                Object node = nodes.get(i);
                elements.add(node == null ? null : field(type, "val").get(node));
                if (node != null) {
                    nodes.add(field(type, "left").get(node));
                    nodes.add(field(type, "right").get(node));
                }
            }
            while (!elements.isEmpty() && elements.get(elements.size() - 1) == null) {
                elements.remove(elements.size() - 1);
            }
        } else if (field(type, "next") != null) {
            for (; value != null && elements.size() < MOST_ELEMENTS; value = field(type, "next").get(value)) {
                elements.add(field(type, "val").get(value));
            }
        } else {
            return null;
        }
        return elements;
    }

    private static boolean isLibrarys(Class<?> type) {
        return type.getName().startsWith("java.");
    }

    public static String show(Object value) throws Throwable {
        return show(value, 0);
    }

    private static String show(Object value, int depth) throws Throwable {
        if (depth > MOST_DEPTH) {
            return "...";
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        } else if (value instanceof Thrown thrown) {
            return "throws " + thrown.cause().getClass().getSimpleName();
        } else if (value instanceof Text text) {
            return text.text();
        } else if (value instanceof CharSequence || value instanceof Character) {
            String quote = value instanceof Character ? "'" : "\"";
            String text = value.toString().replace("\\", "\\\\").replace(quote, "\\" + quote);
            return quote + text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t") + quote;
        } else if (value instanceof Map<?, ?> map) {
            StringJoiner entries = new StringJoiner(", ", "{", "}");
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                entries.add(show(entry.getKey(), depth + 1) + "=" + show(entry.getValue(), depth + 1));
            }
            return entries.toString();
        }
        List<Object> elements = elements(value);
        if (elements == null) {
            return showObject(value, depth);
        }
        StringJoiner shown = new StringJoiner(", ", "[", "]");
        for (Object element : elements) {
            shown.add(show(element, depth + 1));
        }
        return shown.toString();
    }

    /** An object with no text of its own is shown by its fields, as a record is. */
    private static String showObject(Object value, int depth) throws Throwable {
        Class<?> type = value.getClass();
        if (isLibrarys(type) || type.getMethod("toString").getDeclaringClass() != Object.class) {
            return value.toString();
        }
        StringJoiner fields = new StringJoiner(", ", type.getSimpleName() + "[", "]");
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                field.setAccessible(true);
                fields.add(field.getName() + "=" + show(field.get(value), depth + MOST_DEPTH / 3));
            }
        }
        return fields.toString();
    }

    public static boolean matches(Object expected, Object actual) throws Throwable {
        if (expected instanceof Text text) {
            return reads(text.text(), actual);
        } else if (actual == null) {
            // An empty linked list or tree is null.
            return expected == null || expected instanceof Object[] none && none.length == 0;
        } else if (expected == null || actual instanceof Thrown) {
            return false;
        } else if (actual instanceof Map<?, ?> map && expected instanceof Object[] none && none.length == 0) {
            // An empty map is written as an empty array is.
            return map.isEmpty();
        } else if (expected instanceof Number wanted && actual instanceof Number number) {
            return isClose(wanted, number);
        } else if (actual instanceof CharSequence || actual instanceof Character) {
            // What a method prints is text, and may be a number.
            return expected.toString().equals(actual.toString()) || show(expected).equals(actual.toString());
        }
        List<Object> wanted = elements(expected);
        List<Object> elements = elements(actual);
        if (wanted == null || elements == null) {
            return expected.equals(actual) || show(expected).equals(show(actual));
        }
        for (Object element : wanted) {
            int at = 0;
            while (actual instanceof Set && at < elements.size() - 1 && !matches(element, elements.get(at))) {
                at++;
            }
            if (elements.isEmpty() || !matches(element, elements.remove(at))) {
                return false;
            }
        }
        return elements.isEmpty();
    }

    private static boolean reads(String text, Object actual) throws Throwable {
        if (actual instanceof Thrown thrown) {
            for (Class<?> type = thrown.cause().getClass(); type != null; type = type.getSuperclass()) {
                if (text.equals("throws " + type.getSimpleName()) || text.equals("throws " + type.getName())) {
                    return true;
                }
            }
            return false;
        } else if (actual instanceof CharSequence) {
            return text.equals(actual.toString());
        }
        return bare(text).equals(bare(show(actual))) || actual instanceof Map<?, ?> map && listsEntries(text, map);
    }

    /** Maps are equal whatever their order. */
    private static boolean listsEntries(String text, Map<?, ?> map) throws Throwable {
        String rest = bare(text).replaceFirst("^\\{(.*)}$", ",$1,");
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String shown = "," + bare(show(entry.getKey()) + "=" + show(entry.getValue())) + ",";
            int at = rest.indexOf(shown);
            if (at < 0) {
                return false;
            }
            rest = rest.substring(0, at) + rest.substring(at + shown.length() - 1);
        }
        return rest.equals(",");
    }

    private static String bare(String text) {
        return text.replace(" ", "").replace("\"", "").replace("'", "");
    }

    /** A number that is written with two decimals or more stands for all that round to it. */
    private static boolean isClose(Number expected, Number actual) {
        double wanted = expected.doubleValue();
        if (!(actual instanceof Double || actual instanceof Float)) {
            return wanted == actual.doubleValue() && expected.longValue() == actual.longValue();
        } else if (!Double.isFinite(wanted)) {
            return Double.compare(wanted, actual.doubleValue()) == 0;
        }
        int decimals = decimals(expected.toString());
        double rounding = decimals >= 2 ? 0.5 * Math.pow(10, -decimals) : 0;
        double precision = actual instanceof Float ? 1e-6 : TOLERANCE;
        return Math.abs(wanted - actual.doubleValue()) <= rounding + precision * Math.max(1, Math.abs(wanted));
    }

    /** Without zeros at the end. To initialise {@code BigDecimal} would take longer than most checks. */
    private static int decimals(String number) {
        int mark = number.indexOf('E');
        int exponent = mark < 0 ? 0 : Integer.parseInt(number.substring(mark + 1));
        int point = number.indexOf('.');
        int end = mark < 0 ? number.length() : mark;
        while (point >= 0 && number.charAt(end - 1) == '0') end--;
        return (point < 0 ? 0 : end - point - 1) - exponent;
    }
}
