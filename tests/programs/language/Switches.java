import java.time.DayOfWeek;

public class Switches {
    enum Light { RED, AMBER, GREEN }

    record Pair(int first, int second) {}

    static String dense(int n) {
        String text = "";
        switch (n) {
            case 1:
                int shared;
                text += "one"; // falls through
            case 2:
                shared = 2;
                text += shared;
                break;
            default:
                text += "other"; // falls through
            case 4:
                text += "four";
        }
        return text;
    }

    static int sparse(Character c) {
        return switch (c) {
            case 'a', 'e' -> 1;
            case '\uffff' -> 2;
            default -> {
                int sum = 0;
                for (int i = 0; i < 4; i++) sum += i;
                yield sum;
            }
        };
    }

    static String words(String word) {
        switch (word) {
            case "Aa" -> { return "first"; }
            case "BB" -> { return "same hash"; }
            case null, default -> { return "else"; }
        }
    }

    static Object next(Light light) {
        return switch (light) {
            case RED: yield Light.GREEN;
            case AMBER: yield "red";
            case GREEN: yield 3;
        };
    }

    static Pair parse(String text) {
        return new Pair(40 + text.length(), 1 + switch (text.length()) {
            case 0 -> 0;
            default -> {
                try {
                    yield Integer.parseInt(text);
                } catch (NumberFormatException e) {
                    yield -100;
                } finally {
                    System.out.print("parsed ");
                }
            }
        });
    }

    public static void main(String[] args) {
        for (int n = 0; n < 5; n++) System.out.print(dense(n) + " ");
        System.out.println(sparse('e') + " " + sparse('\uffff') + " " + sparse('z'));
        System.out.println(words("Aa") + ", " + words("BB") + ", " + words("C#") + ", " + words(null));
        for (Light light : Light.values()) System.out.print(next(light) + " ");
        switch (DayOfWeek.SUNDAY) {
            case SATURDAY, SUNDAY -> System.out.println("weekend");
            default -> System.out.println("work");
        }
        System.out.println(parse("12") + " " + parse("x") + " " + parse(""));
        int found;
        if (switch (args.length) { case 0 -> (found = 8) > 0; default -> false; }) System.out.println(found);
        switch (Integer.MIN_VALUE + args.length) {
            case Integer.MIN_VALUE -> System.out.println("least");
            case Integer.MAX_VALUE -> System.out.println("greatest");
        }
        switch (args.length) {}
        try {
            next(null);
        } catch (NullPointerException e) {
            System.out.println("null selector");
        }
    }
}
