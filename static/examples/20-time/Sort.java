import java.util.Arrays;

public class Sort {
    static void swap(int[] numbers, int i, int j) {
        int kept = numbers[i];
        numbers[i] = numbers[j];
        numbers[j] = kept;
    }

    static int smallestFrom(int[] numbers, int start) {
        int smallest = start;
        for (int i = start + 1; i < numbers.length; i++) {
            if (numbers[i] < numbers[smallest]) smallest = i;
        }
        return smallest;
    }

    public static void main(String[] args) {
        int[] numbers = {29, 10, 14, 37, 13};
        for (int place = 0; place < numbers.length - 1; place++) {
            int smallest = smallestFrom(numbers, place);
            swap(numbers, place, smallest);
            System.out.println(Arrays.toString(numbers));
        }
        int middle = numbers[numbers.length / 2];
    }
}
