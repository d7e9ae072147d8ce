import java.util.*;
import java.util.stream.*;

class Trees {
    Object types(List<? extends Number> numbers, boolean flag, byte small, char letter) {
        var boxed = List.of(1, 2); // List<Integer>
        var empty = new ArrayList<>(); // ArrayList<Object>
        var element = numbers.get(0); // Number
        var projected = numbers.iterator(); // Iterator<? extends Number>
        var common = flag ? new HashSet<String>() : new ArrayDeque<String>(); // AbstractCollection<String> & Cloneable & Serializable
        var promoted = small + letter; // int
        var narrow = flag ? letter : 0; // char
        var nullable = flag ? 1 : null; // Integer
        var shifted = 1 << 2L; // int
        var grouped = Stream.of("a").collect(Collectors.groupingBy(String::length)); // Map<Integer, List<String>>
        var type = numbers.getClass(); // Class<? extends List>
        var copy = new int[0][].clone(); // int[][]
        var hole = $hole(7, 1L, small); // long
        return null;
    }

    static final String WHOLE = "" + (byte) 200 + ' ' + (1 << 33) + ' ' + -7 / 2 + ' ' + (int) 1e20 + ' ' + (char) 65; // -56 2 -3 2147483647 A
    static final String PLAIN = 0.001 + " " + 100.0 + " " + 9999999.0 + " " + 0.1f + " " + -0.0; // 0.001 100.0 9999999.0 0.1 -0.0
    static final String LARGE = 1e7 + " " + 1.5e-4 + " " + Double.MIN_VALUE + " " + Float.MAX_VALUE; // 1.0E7 1.5E-4 4.9E-324 3.4028235E38
    static final String OTHER = 1.0 / 0 + " " + 0f / 0 + " " + (1 < 2) + " " + (false ? 1 : 2.0); // Infinity NaN true 2.0
}
