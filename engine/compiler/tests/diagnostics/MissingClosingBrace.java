class MissingClosingBrace {
    int sum(int[] numbers) {
        int sum = 0;
        for (int number : numbers) { // error: never closed [fix]
            sum += number;
        return sum;
    }

    int twice(int[] numbers) {
        return 2 * sum(numbers);
    }
}
