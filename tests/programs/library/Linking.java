import java.io.Serializable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** What javac compiles to invokedynamic, and the corners of the instruction set. */
public class Linking {
    enum Suit {
        HEARTS,
        SPADES
    }

    sealed interface Card permits Face, Joker {}

    enum Joker implements Card {
        RED,
        BLACK
    }

    record Face(Suit suit, double value, char mark, long[] none) implements Card {}

    record Empty() {}

    long counter;
    int[] cells = {1, 2, 3};

    static String describe(Object value) {
        return switch (value) {
            case null -> "nothing";
            case Integer n when n > 5 -> "big";
            case Integer n -> "small " + n;
            case Face(Suit suit, double v, char mark, long[] none) when suit == Suit.SPADES -> "spade " + v + mark;
            case Card card ->
                switch (card) {
                    case Joker.RED -> "red";
                    case Joker.BLACK -> "black";
                    case Face face -> face.toString();
                };
            default -> "other";
        };
    }

    public static void main(String[] args) {
        Face face = new Face(Suit.HEARTS, -0.0, 'Q', null);
        for (Object value : new Object[] {null, 9, 2, new Face(Suit.SPADES, 1, 'K', null), Joker.BLACK, face, ""}) {
            System.out.println(describe(value));
        }
        System.out.println(face.equals(new Face(Suit.HEARTS, 0.0, 'Q', null)) + " " + new Empty()
                + new Face(null, 2, 'a', null).hashCode());

        long wide = 1L << 40;
        ToLongFunction<String> widening = String::length;
        BiFunction<Integer, Character, Long> boxing = Long::sum;
        IntFunction<int[][]> arrays = int[][]::new;
        Supplier<Supplier<String>> nested = () -> () -> wide + "\u0001" + face.mark() + 1.5f + null;
        Function<String, StringBuilder> marked = (Function<String, StringBuilder> & Serializable) StringBuilder::new;
        System.out.println(List.of(
                widening.applyAsLong("abc"),
                boxing.apply(1, 'a'),
                arrays.apply(2).length,
                nested.get().get().length()));
        System.out.println(marked.apply("m").append(marked instanceof Serializable));

        Linking object = new Linking();
        int i = 0;
        object.cells[i++] = object.cells[i++] += i = i * 10;
        long[] longs = {5};
        System.out.println(i + " " + object.cells[0] + " " + (object.counter++ + ++object.counter) + " "
                + (longs[0] <<= 65) + longs[0]--);
        int minimum = Integer.MIN_VALUE + args.length;
        double nan = args.length / 0.0;
        System.out.println(minimum / -1 + " " + minimum % 7 + " " + (minimum >>> 33) + " " + (int) nan + (long) -1e30
                + (nan < 1) + (nan >= 1));
        System.out.println((byte) (minimum + 200) + " " + (int) (char) (minimum - 1) + " " + (wide + 5.5) % 2 + " "
                + (int) (wide - 1));
        for (double x : new double[] {nan, 0, 1, 2}) {
            System.out.print((x < 1 ? "<" : "") + (x <= 1 ? "l" : "") + (!(x > 1) ? "L" : "") + (!(x >= 1) ? "S" : ""));
            System.out.print((x > 1 ? ">" : "") + (x >= 1 ? "g" : "") + (!(x < 1) ? "G" : "") + (!(x <= 1) ? "B" : "")
                    + (x - 0.0) + " ");
        }
        for (int key : new int[] {minimum, 1, 1000}) {
            switch (key) {
                case Integer.MIN_VALUE:
                    System.out.print("a");
                case 1000:
                    System.out.print("b");
                    break;
                default:
                    System.out.print("c");
            }
        }
        System.out.println();
    }
}
