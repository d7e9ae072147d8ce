import java.util.*;

public class Main {
    public static void main(String[] args){
        Scanner sc = new Scanner(System.in);
        ArrayList<Integer> marks = new ArrayList<Integer>();
        int n = sc.nextInt();
        for(int i = 0; i < n; i++){
            marks.add(sc.nextInt());
        }
        // take out everything under 50
        for(int i = 0; i < marks.size(); i++){
            if(marks.get(i) < 50){
                marks.remove(i);
                i--;
            }
        }
        System.out.println(marks);
    }
}
