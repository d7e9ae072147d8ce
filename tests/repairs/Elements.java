// Repair: Change `"Wed", "Tue"` to `"Tue", "Wed"`.
public class Elements {
    static String day(int number) {
        String[] names = {"Mon", "Wed", "Tue", "Thu"};
        return names[number];
    }

    public static void main(String[] args) {
        assert day(0).equals("Mon");
        assert day(1).equals("Tue");
        assert day(2).equals("Wed");
        assert day(3).equals("Thu");
    }
}
