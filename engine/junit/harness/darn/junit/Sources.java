package darn.junit;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.platform.commons.support.conversion.ConversionSupport;

/** The arguments of parameterized tests. A source's plan holds its annotation's elements under their own names. */
final class Sources {
    private Sources() {}

    static List<Object[]> rows(Plan source, Method test, Class<?> testClass, Object instance) throws Throwable {
        String kind = source.get("annotation");
        List<Object> items = new ArrayList<>();
        switch (kind) {
            case "CsvSource" -> items.addAll(new Csv(source).rows());
            case "CsvFileSource" -> items.addAll(new Csv(source).rowsOfFiles(testClass));
            case "ValueSource" -> addValues(source, items);
            case "NullSource" -> items.add(null);
            case "EmptySource" -> items.add(new Object[] {empty(test.getParameterTypes()[0])});
            case "EnumSource" -> addConstants(source, test, items);
            default -> {
                for (String name : source.has("value") ? source.all("value") : List.of(test.getName())) {
                    items.addAll(elements(supplied(kind.equals("FieldSource"), name, test, testClass, instance)));
                }
            }
        }
        List<Object[]> rows = new ArrayList<>();
        for (Object item : items) {
            // An array of arrays is one argument, but any other array of objects is a row of them.
            boolean isRow = item instanceof Object[] && !item.getClass().getComponentType().isArray();
            rows.add(item instanceof Arguments row ? row.get() : isRow ? (Object[]) item : new Object[] {item});
        }
        return rows;
    }

    /** The elements of whatever JUnit accepts as a sequence. */
    static List<Object> elements(Object sequence) {
        List<Object> elements = new ArrayList<>();
        switch (sequence) {
            case Iterator<?> iterator -> iterator.forEachRemaining(elements::add);
            case Iterable<?> iterable -> iterable.forEach(elements::add);
            case BaseStream<?, ?> stream -> stream.iterator().forEachRemaining(elements::add);
            case Supplier<?> supplier -> elements.addAll(elements(supplier.get()));
            default -> {
                for (int i = 0; i < Array.getLength(sequence); i++) {
                    elements.add(Array.get(sequence, i));
                }
            }
        }
        return elements;
    }

    private static void addValues(Plan source, List<Object> items) throws ClassNotFoundException {
        for (String primitive : List.of("boolean", "byte", "char", "short", "int", "long", "float", "double")) {
            for (String text : source.all(primitive + "s")) {
                items.add(ConversionSupport.convert(text, Class.forPrimitiveName(primitive), null));
            }
        }
        items.addAll(source.all("strings"));
        for (String name : source.all("classes")) {
            items.add(Plan.load(name));
        }
    }

    private static Object empty(Class<?> type) throws ReflectiveOperationException {
        if (type.isArray()) {
            return Array.newInstance(type.getComponentType(), 0);
        }
        for (Object empty : List.of("", List.of(), Set.of(), Map.of(), new TreeSet<>(), new TreeMap<>())) {
            if (type.isInstance(empty)) {
                return empty;
            }
        }
        return type.getConstructor().newInstance();
    }

    private static void addConstants(Plan source, Method test, List<Object> items) throws ClassNotFoundException {
        Class<?> type = source.has("value") ? source.type("value") : test.getParameterTypes()[0];
        List<String> all = Arrays.stream(type.getEnumConstants()).map(it -> ((Enum<?>) it).name()).toList();
        List<String> names = source.all("names");
        int first = all.indexOf(source.get("from", all.getFirst()));
        int last = all.indexOf(source.get("to", all.getLast()));
        for (int i = first; i <= last; i++) {
            String name = all.get(i);
            boolean chosen = switch (source.get("mode", "INCLUDE")) {
                case "INCLUDE" -> names.contains(name);
                case "EXCLUDE" -> !names.contains(name);
                case "MATCH_ALL" -> names.stream().allMatch(name::matches);
                case "MATCH_ANY" -> names.stream().anyMatch(name::matches);
                default -> names.stream().noneMatch(name::matches);
            };
            if (chosen || names.isEmpty()) {
                items.add(type.getEnumConstants()[i]);
            }
        }
    }

    /** The class, then its interfaces, then likewise its superclasses. */
    private static List<Class<?>> hierarchy(Class<?> type) {
        List<Class<?>> types = new ArrayList<>();
        for (; type != null; type = type.getSuperclass()) {
            types.add(type);
            for (Class<?> parent : type.getInterfaces()) {
                types.addAll(hierarchy(parent));
            }
        }
        return types;
    }

    /** The value of a field or factory method, named as {@code member} or {@code package.Class#member}. */
    private static Object supplied(boolean isField, String name, Method test, Class<?> testClass, Object instance)
            throws Throwable {
        int hash = name.indexOf('#');
        String member = name.substring(hash + 1).replace("()", "");
        Class<?> start = hash < 0 ? testClass : Plan.load(name.substring(0, hash));
        for (Class<?> type : hierarchy(start)) {
            for (Field field : isField ? type.getDeclaredFields() : new Field[0]) {
                if (field.getName().equals(member)) {
                    field.setAccessible(true);
                    return field.get(instance);
                }
            }
            for (Method method : isField ? new Method[0] : type.getDeclaredMethods()) {
                if (method.getName().equals(member) && method.getParameterCount() == 0 && !method.equals(test)) {
                    method.setAccessible(true);
                    return Fixture.invoke(method, instance);
                }
            }
        }
        throw new IllegalStateException(start.getName() + " has no source of arguments called " + member);
    }
}
