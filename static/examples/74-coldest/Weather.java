public class Weather {
    static int coldest(int[] temperatures) {
        int found = -1;
        for (int day = 0; day < temperatures.length; day++) {
            // Is this day colder than the one that was found?
        }
        return found;
    }
}
