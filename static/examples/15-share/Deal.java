void main() {
    var random = new Random();
    for (int round = 1; round <= 12; round++) {
        var hand = new ArrayList<String>();
        for (int card = 0; card < 5; card++) {
            hand.add("A23456789TJQK".charAt(random.nextInt(13)) + "" + "♠♥♦♣".charAt(random.nextInt(4)));
        }
        boolean isFair = new HashSet<>(hand).size() == hand.size();
        IO.println(hand + (isFair ? "" : "  the same card twice!"));
    }
}
