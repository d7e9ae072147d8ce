import java.util.List;

public class Patterns {
    sealed interface Shape permits Circle, Square, Special {}
    record Circle(double radius) implements Shape {}
    record Square(int side) implements Shape {}
    enum Special implements Shape { POINT, PLANE }
    record Pair<A, B>(A first, B second) {}

    record Faulty(int value) {
        public int value() {
            throw new IllegalStateException("no value");
        }
    }

    static String describe(Shape shape) {
        return switch (shape) {
            case Circle(var radius) when radius > 10 -> "big circle";
            case Circle circle -> "circle " + circle.radius();
            case Square(int side) -> "square " + side;
            case Special.POINT -> "point";
            case Special.PLANE -> "plane";
        };
    }

    static String both(Pair<Shape, Shape> pair) {
        return switch (pair) {
            case Pair(Circle _, Circle _), Pair(Square _, Square _) -> "alike";
            case Pair(Special special, _) -> special.name();
            case Pair(Circle _, var other) -> "circle and " + other;
            case Pair(Square _, Shape _) -> "square first";
        };
    }

    static String classify(Object value) {
        return switch (value) {
            case null -> "null";
            case Integer i when i > 0 -> "positive";
            case String s when s.isEmpty() -> "empty";
            case int[] array -> "ints " + array.length;
            case List<?> list -> "list " + list.size();
            case Pair(String text, Pair(Integer number, var rest)) -> text + number + rest;
            default -> "other";
        };
    }

    static int length(Object value) {
        if (!(value instanceof String text)) return -1;
        return text.length();
    }

    public static void main(String[] args) {
        for (Shape shape : List.of(new Circle(11), new Circle(1), new Square(2), Special.PLANE)) System.out.println(describe(shape));
        System.out.println(both(new Pair<>(new Square(1), new Square(2))) + ", " + both(new Pair<>(new Circle(1), null)));
        Object[] values = {null, 1, -1, "", new int[2], List.of(1), new Pair<>("a", new Pair<>(1, null)), new Pair<>(null, 1)};
        for (Object value : values) System.out.print(classify(value) + ", ");
        System.out.println(length("abc") + " " + length(3));

        int index = 0;
        while (!(values[index] instanceof String found)) index++;
        for (index = 0; !(values[index] instanceof List<?> list); index++) {}
        System.out.println(found.isEmpty() + " " + list + " " + (values[1] instanceof Integer n && n == 1));
        Integer number = 2;
        switch (number) {
            case 1 -> System.out.println("one");
            case Integer other when other % 2 == 0 -> System.out.println("even");
            case Integer _ -> System.out.println("odd");
        }
        try {
            System.out.println(new Faulty(1) instanceof Faulty(int value) ? value : 0);
        } catch (MatchException e) {
            System.out.println(e.getMessage() + " / " + e.getCause().getMessage());
        }
    }
}
