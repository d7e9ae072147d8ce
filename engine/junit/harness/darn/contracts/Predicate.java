package darn.contracts;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * A user's own condition: a static method that takes the receiver, then the arguments if it has asked for them, and then
 * the annotation's elements in the order that they are declared.
 */
final class Predicate {
    private final Method method;
    private final boolean takesArguments;
    private final List<Object> elements = new ArrayList<>();

    /** The words are the class, the method, whether it takes the arguments, and each element's counted values. */
    Predicate(String[] words) throws ReflectiveOperationException {
        takesArguments = Boolean.parseBoolean(words[2]);
        List<List<String>> written = new ArrayList<>();
        for (int at = 3; at < words.length; at += 1 + written.getLast().size()) {
            written.add(List.of(words).subList(at + 1, at + 1 + Integer.parseInt(words[at])));
        }
        int first = takesArguments ? 2 : 1;
        method = find(Class.forName(words[0]), words[1], first + written.size());
        for (List<String> values : written) {
            elements.add(convert(values, method.getParameterTypes()[first + elements.size()]));
        }
    }

    boolean test(Object receiver, Object[] arguments) throws ReflectiveOperationException {
        List<Object> all = new ArrayList<>(elements);
        if (takesArguments) all.addFirst(arguments);
        all.addFirst(receiver);
        return (Boolean) method.invoke(null, all.toArray());
    }

    static Object field(String type, String name, Object receiver) throws ReflectiveOperationException {
        Field field = Class.forName(type).getDeclaredField(name);
        field.setAccessible(true);
        return field.get(receiver);
    }

    private static Method find(Class<?> type, String name, int parameters) throws NoSuchMethodException {
        for (Method method : type.getDeclaredMethods()) {
            boolean fits = method.getParameterCount() == parameters && Modifier.isStatic(method.getModifiers());
            if (fits && method.getName().equals(name)) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static Object convert(List<String> values, Class<?> type) throws ReflectiveOperationException {
        if (!type.isArray()) return convert(values.getFirst(), type);
        Object array = Array.newInstance(type.getComponentType(), values.size());
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, convert(values.get(i), type.getComponentType()));
        }
        return array;
    }

    private static Object convert(String value, Class<?> type) throws ReflectiveOperationException {
        if (type.isEnum()) return field(type.getName(), value, null);
        return switch (type.getName()) {
            case "boolean" -> Boolean.valueOf(value);
            case "char" -> value.charAt(0);
            case "byte" -> Byte.valueOf(value);
            case "short" -> Short.valueOf(value);
            case "int" -> Integer.valueOf(value);
            case "long" -> Long.valueOf(value);
            case "float" -> Float.valueOf(value);
            case "double" -> Double.valueOf(value);
            case "java.lang.Class" -> Class.forPrimitiveName(value) instanceof Class<?> it ? it : Class.forName(value);
            default -> value;
        };
    }
}
