void main() {
    int[] rolls = {2, 1, 5, 6};
    double sum = 0;
    for (int roll : rolls) {
        sum = roll;
    }
    double average = sum / rolls.length;
    IO.println("Rolls: " + Arrays.toString(rolls));
    IO.println("Average: " + average);
}
