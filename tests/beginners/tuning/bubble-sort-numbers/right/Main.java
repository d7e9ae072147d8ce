import java.util.Scanner;

public class Main {
    public static void bubbleSort(int[] a) {
        for (int pass = 0; pass < a.length - 1; pass++) {
            for (int j = 0; j < a.length - 1 - pass; j++) {
                if (a[j] > a[j + 1]) {
                    int temp = a[j];
                    a[j] = a[j + 1];
                    a[j + 1] = temp;
                }
            }
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Size: ");
        int[] data = new int[sc.nextInt()];
        System.out.print("Elements: ");
        for (int i = 0; i < data.length; i++) {
            data[i] = sc.nextInt();
        }
        bubbleSort(data);
        System.out.print("Sorted:");
        for (int x : data) {
            System.out.print(" " + x);
        }
        System.out.println();
    }
}
