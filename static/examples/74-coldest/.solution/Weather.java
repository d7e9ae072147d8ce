public class Weather {
    static int coldest(int[] temperatures) {
        int found = -1;
        for (int day = 0; day < temperatures.length; day++) {
            if (found < 0 || temperatures[day] < temperatures[found]) {
                found = day;
            }
        }
        return found;
    }
}
