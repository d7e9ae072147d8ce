import java.util.EnumMap;
import java.util.List;

public class EnumsAndRecords {
    enum Operator {
        PLUS("+") {
            int apply(int a, int b) { return a + b; }
        },
        TIMES {
            int apply(int a, int b) { return a * b; }
        };

        static final int COUNT = values().length;
        final String symbol;

        Operator() { this("?"); }

        Operator(String symbol) { this.symbol = symbol; }

        abstract int apply(int a, int b);
    }

    enum Empty {}

    record Range(int low, int high) implements Comparable<Range> {
        Range {
            if (low > high) {
                int swap = low;
                low = high;
                high = swap;
            }
        }

        Range(int only) { this(only, only); }

        public int compareTo(Range other) { return low - other.low; }
    }

    record Mixed<T>(T item, double weight, char mark, String... tags) {
        @Override public String toString() { return item + " " + weight + mark + tags.length; }
    }

    record Unit() {}

    public static void main(String[] args) {
        for (Operator operator : Operator.values()) {
            System.out.println(operator + operator.symbol + operator.ordinal() + " " + operator.apply(3, 4) + " " + operator.getClass());
        }
        System.out.println(Operator.valueOf("TIMES") + " " + Operator.COUNT + " " + Empty.values().length);
        EnumMap<Operator, Integer> map = new EnumMap<>(Operator.class);
        map.put(Operator.TIMES, 1);
        System.out.println(map);

        Range range = new Range(5, 2);
        System.out.println(range + " " + range.equals(new Range(2, 5)) + " " + range.hashCode() + " " + new Range(1).high());
        System.out.println(new Mixed<>(List.of(1), 0.5, '!', "a", "b") + " " + new Unit() + new Unit().equals(null));
        record Local(long id) {}
        enum Side { LEFT }
        interface Tagged {}
        System.out.println(new Local(1L << 40) + " " + Side.LEFT + " " + Tagged.class.getName());
    }
}
