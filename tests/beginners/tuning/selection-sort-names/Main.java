import java.util.Scanner;

public class Main {
    public static void main(String[] args){
        Scanner sc = new Scanner(System.in);
        System.out.print("How many names? ");
        int n = sc.nextInt();
        String[] names = new String[n];
        for(int i = 0; i < n; i++){
            names[i] = sc.next();
        }
        for(int i = 0; i < n - 1; i++){
            int min = 0;
            for(int j = i + 1; j < n; j++){
                if(names[j].compareTo(names[min]) < 0){
                    min = i;
                }
            }
            String t = names[i];
            names[i] = names[min];
            names[min] = t;
        }
        System.out.println(String.join(", ", names));
    }
}
