// Repair: Change `2` to `3`. The same mistake is at 1 more place.
class Fares {
    static int outward(int zones) {
        return zones * 2;
    }

    static int homeward(int stops) {
        return stops * 2;
    }
}
